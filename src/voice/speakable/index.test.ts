import { describe, expect, test } from "vitest";
import { createChunker, detectLanguage, pronunciationProblem, speakableText } from "./index.ts";

const fresh = () => createChunker({ pronunciations: "" });
const speechOf = (chunks) => chunks.map((chunk) => chunk.speech);

describe("what is said", () => {
  test.each([
    ["*leans in closer* A secret. _nods_ Yes. (Laughs) Okay. [whispers] Go.", "A secret. Yes. Okay. Go."],
    ["Well, *chuckles softly* that was close.", "Well, that was close."],
    ["*eyes widen* Whoa! *happy dance*", "Whoa!"],
    ["Nice one *pats your head* keep going *high five*", "Nice one keep going"],
    ["*waves* hello. *She draws her sword.* Stay close. **laughs** Good.", "hello. Stay close. Good."],
    ["(in a hushed voice) Come here. *sighs", "Come here."],
    [
      "*Never* do that. *Elden Ring* is hard. It *jumps* twice.",
      "Never do that. Elden Ring is hard. It jumps twice.",
    ],
    ["Bring rope, *fire arrows*, and **oil**.", "Bring rope, fire arrows, and oil."],
    ["Follow the *whispers*. *Head north.*", "Follow the whispers. Head north."],
    ["- *fire arrows*\n- **Rolls**: cheap", "fire arrows. Rolls: cheap"],
    ["Drink it (the red one). (Rolls are safe.)", "Drink it (the red one). (Rolls are safe.)"],
    ["# Tips\r\n\r\n1. Dodge\r\n2. Heal\r\n---\r\n> Rest\r\n- [x] Save", "Tips. Dodge. Heal. Rest. Save"],
    ["| Item | Cost |\n|---|:-:|\n| Bow | 5 |", "Item, Cost. Bow, 5"],
    ["Steps: 1. Go north. 2. Dig.", "Steps: Go north. Dig."],
    ["42. That is it.", "42. That is it."],
    ["1. Reach level 2. Then rest.", "Reach level 2. Then rest."],
    ["Press <Enter>.<br>Tom &amp; <b>Jo</b> <!-- no --> won.", "Press Enter. Tom and Jo won."],
    ["Look![map](m.png) See [the wiki](https://a.test/b_(c))[1].", "Look! See the wiki."],
    ["Try www.a.org or wiki.gg/boss (https://a.test) or jo@a.org today.", "Try or or today."],
    ["Open C:\\Program Files (x86)\\Game\\a.ini or ~/.config/game now.", "Open or now."],
    ["Nice :) :D xD <3 ^_^ (╯°□°)╯︵ ┻━┻ :tada: 👍🏽 1️⃣ 🇫🇷 ¯\\_(ツ)_/¯ work", "Nice work"],
    ["Press `E` or `Left Shift`, not `rm -rf saves` `/give @p tnt`.", "Press E or Left Shift, not."],
    ['Stats {"hp": 5, "bag": [1]} above.\n~~~\ncode\n~~~\nDone.\n```\nnever closed', "Stats above. Done."],
    ["🎉 ... **", ""],
    ["*Looks Around* Clear. *nods 3 times* Yes. (Tagalong grins) Go. (Pip grins)", "Clear. Yes. Go."],
    ["*excited beeping* Loot! *Clears Throat* Ahem. *Pip tilts her head* Odd.", "Loot! Ahem. Odd."],
    [
      "*Tears of the Kingdom*. (Margit jumps twice) *happy hunting*",
      "Tears of the Kingdom. (Margit jumps twice) happy hunting",
    ],
    ["Wait. (takes 3 hits) It starts *beeping*.", "Wait. (takes 3 hits) It starts beeping."],
    ["Run:\n\n    let a\n\n    - b\n\tc\nDone.", "Run: Done."],
    ["1. Arm\n    - Bow\n\n      Aim high\n2. Go\n\n    Then rest", "Arm. Bow. Aim high. Go. Then rest"],
    ["See fextralife.ca or mods.example.me or Reddit.Com/r/x now.", "See or or now."],
    ["Go left.Then rest.It is safe.", "Go left. Then rest. It is safe."],
    ['Okay. web_search(query="a (b") search("x") Kill the boss(es).', "Okay. Kill the boss(es)."],
  ])("%j", (text, said) => expect(speakableText(text)).toBe(said));

  test.each([
    ["50HP, 20 mp, 1,500 XP", "50 H P, 20 M P, 1,500 X P"],
    ["AoE DPS on NPCs in PvP", "area of effect D P S on N P C's in P V P"],
    ["NG+ or NG+2", "new game plus or new game plus 2"],
    ["a 1v1 for 3.5x or x2", "a 1 versus 1 for 3.5 times or times 2"],
    ["10k gold, 1.5M souls, 4K", "10 thousand gold, 1.5 million souls, 4 K"],
    ["50% at lvl 5 or Lv. 30", "50 percent at level 5 or level 30"],
    ["a +5 bow, -10 armor", "a plus 5 bow, minus 10 armor"],
    ["3/10, 1/2 of it, 24/7", "3 out of 10, half of it, 24 7"],
    ["2 * 3 = 6 in v1.2", "2 times 3 equals 6 in version 1.2"],
    ["Ctrl+S or Alt+F4", "control S or Alt F 4"],
    ["10-15 min, 1s, 5 HP/s, the 90s", "10 to 15 minutes, 1 second, 5 H P per second, the 90s"],
    ["Dark Souls III, GTA V, Act I", "Dark Souls 3, GTA 5, Act 1"],
    ["Press X. Then I go at 3:30 on 2024-01-05.", "Press X. Then I go at 3:30 on 2024-01-05."],
    ["Hola, tienes 50% de HP.", "Hola, tienes 50% de HP."],
  ])("shorthand in %j", (text, said) => expect(speakableText(text)).toBe(said));
});

describe("chunks", () => {
  test.each([
    "Sure, | go left, | then right, and rest.",
    "Go to the old mill | by the river near the camp.",
    "You should really upgrade your sword | before the fight.",
    "The Legend of Zelda Breath of the Wild | is great.",
    "It costs 1,000 at 3:30, | okay?",
    "Ask Dr. Li, | e.g. about Mt. Doom. | Press E. | Doors open.",
    "Hmm... | maybe not.",
    "先去左边， | 然后打开门。 | 快，走！",
    "ไปทางซ้าย | แล้วเปิดประตู",
    "اذهب يسارا، | ثم افتح الباب؟ | نعم.",
    "बाएँ जाओ। | फिर दरवाज़ा खोलो।",
  ])("%s", (marked) => {
    const chunker = fresh();
    const text = marked.replace(/(?<=[，。]) \| /g, "").replaceAll(" | ", " ");
    const ends = [...chunker.push(text), ...chunker.flush()].map((chunk) => chunk.end);
    expect(ends.map((end, index) => text.slice(ends[index - 1] ?? 0, end).trim())).toEqual(
      marked.split(" | "),
    );
  });

  test.each(["Sure,", "Nice!", "Really?", "Wait—", "Go left. ", "Note: ", "好，", "Go to the old mill by "])(
    "the first comes with the last character of %j",
    (text) => {
      const chunker = fresh();
      expect(chunker.push(text.slice(0, -1))).toEqual([]);
      expect(chunker.push(text.slice(-1))).toHaveLength(1);
    },
  );

  test("a very long sentence is divided at a clause", () => {
    const clause = "you walk along the cold dark river for a very long while";
    const speech = speechOf(fresh().push(`Yes. Well. Then ${clause}, ${clause}, ${clause}.\n`));
    expect(speech.slice(2)).toEqual([`Then ${clause}, ${clause},`, `${clause}.`]);
  });

  test("offsets take in closing markup, and go on counting after a flush", () => {
    const chunker = fresh();
    expect(chunker.push("😀 **Go.** Wait")).toEqual([{ speech: "Go.", end: 10 }]);
    expect(chunker.flush()).toEqual([{ speech: "Wait", end: 15 }]);
    expect(chunker.flush()).toEqual([]);
    expect([...chunker.push(" Done."), ...chunker.flush()]).toEqual([{ speech: "Done.", end: 21 }]);
  });
});

describe("the player's pronunciations", () => {
  const pronunciations =
    "\ufeffHP = health\r\n\r\n# names\r\nGeralt: Gairalt\r\nC++ -> see plus plus\r\nRe:Zero=>ree zero\r\n" +
    'a.*b = $& star\r\n"Kaer  Morhen" = Care More\r\nKaer = Car\r\nUS = the States\r\n原神 = Genshin\r\n';

  test.each([
    ["50 HP and 5 MP", "50 health and 5 M P"],
    ["**GERALT**'s Geraltine", "Gairalt's Geraltine"],
    ["C++ and Re:Zero", "see plus plus and ree zero"],
    ["a.*b but not axb", "$& star but not axb"],
    ["Kaer Morhen or Kaer Trolde", "Care More or Car Trolde"],
    ["Join us in US", "Join us in the States"],
    ["我玩原神了", "我玩Genshin了"],
    ["See geralt.com now", "See now"],
  ])("%j", (text, said) => expect(speakableText(text, { pronunciations })).toBe(said));

  test("a bad line is named, and does not stop the others", () => {
    expect(pronunciationProblem(pronunciations)).toBeUndefined();
    expect(pronunciationProblem("a = b\n\nCiri Siri")).toMatch(/^Line 3 \("Ciri Siri"\) has no "="/);
    expect(pronunciationProblem("Ciri =")).toMatch(/^Line 1 .* nothing to say/);
    expect(pronunciationProblem("= Siri")).toMatch(/^Line 1 .* nothing before/);
    expect(pronunciationProblem("a = b\n".repeat(2001))).toMatch(/2001 entries/);
    expect(speakableText("Ciri", { pronunciations: "oops\nCiri = Siri" })).toBe("Siri");
  });
});

test.each([
  ...[
    "",
    "42",
    "No,",
    "Die, die!",
    "Malenia, Blade of Miquella",
    "Los Santos",
    "La Noscea is west",
    "Kaer Morhen,",
  ].map((text) => [text, "en"]),
  ...["Pokémon evolve", "Non-stop de-buffs", "Gut shot, war hero", "Oi,", "Go to 東京 now", "Uma,"].map(
    (text) => [text, "en"],
  ),
  ["Use fire arrows, dodge twice, strike fast, repeat forever, loot everything", "en"],
  ["Hola, amigo", "es"],
  ["El jefe es débil", "es"],
  ["Bonjour !", "fr"],
  ["Le boss est faible", "fr"],
  ["Geh nach links,", "de"],
  ["Das war knapp!", "de"],
  ["Vá para a esquerda", "pt"],
  ["Vai a sinistra", "it"],
  ["Mergi la stânga și deschide ușa", "ro"],
  ["Иди к Malenia", "ru"],
  ["好，", "zh"],
  ["左へ行こう", "ja"],
  ["왼쪽으로", "ko"],
  ["ไปทางซ้าย", "th"],
  ["اذهب يسارا", "ar"],
  ["बाएँ जाओ", "hi"],
])("the language of %j is %s", (text, code) => expect(detectLanguage(text)).toBe(code));
