import { isEverydayWord, wordSet } from "./english-words.ts";

type Rule = [RegExp, string | ((found: string, ...groups: string[]) => string)];

/** Said letter by letter, in whatever case they are written. */
const INITIALISMS = wordSet(`hp mp xp sp fp dps hps npc pvp pve rpg jrpg crpg mmo mmorpg fps dlc rng rts
  qte gg fov cpu gpu lmb rmb mvp ttk`);

/** Matched in any case: none of them is also an English word. */
const WORDS = new Map(
  Object.entries({
    aoe: "area of effect",
    afk: "away from keyboard",
    arpg: "action R P G",
    wasd: "W, A, S, D",
    lvl: "level",
    lvls: "levels",
    lv: "level",
    dmg: "damage",
    atk: "attack",
    exp: "experience",
    ctrl: "control",
    cmd: "command",
    esc: "escape",
    pgup: "page up",
    pgdn: "page down",
    vs: "versus",
    approx: "approximately",
    pts: "points",
    hrs: "hours",
    mins: "minutes",
    secs: "seconds",
    btw: "by the way",
    imo: "in my opinion",
    tbh: "to be honest",
    brb: "be right back",
    glhf: "good luck, have fun",
    ggwp: "G G, well played",
    qol: "quality of life",
    iframes: "eye frames",
  }),
);

/** Matched only as written, since "dot", "op" and "def" mean other things. */
const CASED_WORDS = new Map(
  Object.entries({
    DoT: "damage over time",
    DoTs: "damage over time effects",
    HoT: "heal over time",
    OP: "O P",
    CC: "C C",
    UI: "U I",
    STR: "strength",
    DEX: "dexterity",
    INT: "intelligence",
    DEF: "defense",
    VIT: "vitality",
    AGI: "agility",
    WIS: "wisdom",
    CHA: "charisma",
  }),
);

const UNITS = new Map(
  Object.entries({
    ms: "millisecond",
    s: "second",
    sec: "second",
    min: "minute",
    h: "hour",
    hr: "hour",
    km: "kilometer",
    kg: "kilogram",
    gp: "gold piece",
    GB: "gigabyte",
    MB: "megabyte",
  }),
);
const RATES: Record<string, string> = { s: "second", sec: "second", min: "minute", h: "hour", hr: "hour" };
const FRACTIONS: Record<string, string> = {
  "1/2": "half",
  "1/3": "a third",
  "2/3": "two thirds",
  "1/4": "a quarter",
  "3/4": "three quarters",
};
const ARROWS: Record<string, string> = { "↑": "up", "↓": "down", "←": "left" };

const ROMAN = "I II III IV V VI VII VIII IX X XI XII XIII XIV XV XVI XVII XVIII XIX XX".split(" ");
/** A lone I, V or X is a pronoun or a button, except after these. */
const NUMBERED = wordSet(`Act Part Chapter Episode Book Tier Rank Phase Stage Level Volume Mark Mk War Fantasy
  Quest Civilization Civ GTA Auto Scrolls Fighter Diablo Kombat Souls Sharpness Efficiency Protection Power`);

function romanNumeral(found: string, title = "", numeral = "", following = ""): string {
  const value = ROMAN.indexOf(numeral) + 1;
  const isPronoun =
    numeral === "I" && /^(?:['’]| (?:think|mean|am|was|can|would|have|know|said))/.test(following);
  const counts = numeral.length > 1 ? !isEverydayWord(title) : NUMBERED.has(title) && !isPronoun;
  return value && counts ? `${title} ${value}` : found;
}

function word(found: string): string {
  const lower = found.toLowerCase();
  const spell = (letters: string) => [...letters.toUpperCase()].join(" ");
  if (INITIALISMS.has(lower)) return spell(lower);
  if (found.endsWith("s") && INITIALISMS.has(lower.slice(0, -1))) return `${spell(lower.slice(0, -1))}'s`;
  return CASED_WORDS.get(found) ?? WORDS.get(lower) ?? found;
}

function ratio(found: string, part = "", whole = "", following = ""): string {
  if (found === "24/7" || found === "50/50") return `${part} ${whole}`;
  const fraction = /^ (?:of|the|an?|health|HP|damage)\b/.test(following) ? FRACTIONS[found] : undefined;
  return fraction ?? (Number(part) <= Number(whole) * 2 ? `${part} out of ${whole}` : `${part} to ${whole}`);
}

/** In order: each rule sees what the ones before it made. */
const RULES: Rule[] = [
  [/\bNG ?(\++)(\d*)/gi, (_, pluses, cycle) => `new game${" plus".repeat(pluses.length)} ${cycle}`],
  [/\b(lvl?|vs|approx)\.(?= ?\w)/gi, "$1 "],
  [/\be\.g\.?(?!\w)/gi, "for example"],
  [/\bi\.e\.?(?!\w)/gi, "that is"],
  [/\bw\/o\b/gi, "without"],
  [/\bw\/ /gi, "with "],
  [/\bi-frame/gi, "eye frame"],
  [/\bK\/D\b/g, "K D"],
  [/\b(?:No\. ?|#)(?=\d)|(?<!\w)#(?=\d)/g, "number "],
  [/\b(ctrl|control|alt|shift|cmd|win) ?\+ ?(?=\w)/gi, "$1 "],
  [/\bctrl-(?=\w)/gi, "ctrl "],
  [/(?<=\b(?:ctrl|alt|shift) )del\b/gi, "delete"],
  [/\b([FLR])(\d\d?)\b/g, "$1 $2"],
  [/\b(lvl?|hp|mp|xp)(?=\d)/gi, "$1 "],
  [/(?<=\d)(hp|mp|xp|sp|dps|dmg|fps|exp)\b/gi, " $1"],
  [/\b\d+(?:vs?\d+)+\b/gi, (found) => found.replace(/vs?/gi, " versus ")],
  [/\bv(?:er)?\.?(?=\d)/gi, "version "],
  [/(?<![\d.])\d+(?:\.\d+){2,}/g, (found) => found.replaceAll(".", " point ")],
  [/\b(\d*)d(4|6|8|10|12|20|100)\b/g, "$1 D $2"],
  [/(?<=\d)x(?=\d)/g, " by "],
  [/(?<=\d) x (?=\d)| ?× ?/g, " times "],
  [/(?<=\d)x\b/gi, " times"],
  [/\bx(?=\d)(?!(?:64|86)\b)/g, "times "],
  [/\$(\d[\d,.]*)([kKM])\b/g, "$1$2 dollars"],
  [/\b([248])K\b(?! (?:gold|coins|runes|souls|damage|[HX]P|dollars))/g, "$1 K"],
  [/(?<=\d)k\b/gi, " thousand"],
  [/(?<=\d)M\b/g, " million"],
  [
    /\$(\d+(?:,\d{3})*)(?:\.(\d\d))?(?!\.?\d)/g,
    (_, dollars, cents) =>
      `${dollars} dollar${dollars === "1" ? "" : "s"}${Number(cents) ? ` ${cents}` : ""}`,
  ],
  [/(?<![\d-])(\d+(?:[.,]\d+)*%?)(?:-| ?– ?)(?=\d+(?![\d-]))/g, "$1 to "],
  [/(?<=[\w%])\/(s|sec|min|h|hr)\b/g, (_, unit) => ` per ${RATES[unit]}`],
  [
    /(?<![\w.'’])(\d+(?:\.\d+)?)( ?)(ms|sec|min|hr|km|kg|gp|GB|MB|s|h)\b/g,
    (found, amount, space, unit, ...rest) => {
      const before = String(rest[1]).slice(0, Number(rest[0]));
      const isDecade =
        unit === "s" &&
        /^(?:\d\d)?\d0$/.test(amount) &&
        (amount.length === 4 || /\b(?:the|early|late|your) $/.test(before));
      return isDecade || (space && unit.length === 1)
        ? found
        : `${amount} ${UNITS.get(unit)}${amount === "1" ? "" : "s"}`;
    },
  ],
  [/(?<![\d/.,])(\d+(?:\.\d+)?) ?\/ ?(\d+)(?![\d/])(?=(.{0,8}))/g, ratio],
  [/ ?%/g, " percent"],
  [/(?<=\d) - (?=\d+ ?(?:=|is\b))|(?<![\w)])[-−](?=\d)/g, " minus "],
  [/~ ?(?=\d)|≈/g, " about "],
  [/(?:-+>|=>|→|⇒)(?= ?\d)/g, " to "],
  [/(?<=\w) ?(?:-+>|=>|→|⇒| >(?= \p{Lu})) ?(?=\w)/gu, ", "],
  [/[↑↓←]/g, (arrow) => ` ${ARROWS[arrow]} `],
  [/>=|≥/g, " at least "],
  [/<=|≤/g, " at most "],
  [/< ?(?=\d)|(?<=\w )<(?= \w)/g, " less than "],
  [/> ?(?=\d)|(?<=\w )>(?= \w)/g, " more than "],
  [/(?<=\w) ?= ?(?=[\w-])/g, " equals "],
  [/\+/g, " plus "],
  [/&/g, " and "],
  [/\b(\p{Lu}[\p{L}'’]*|\p{Co}) ([IVX]{1,5})\b(?![-.]\w)(?=(.{0,8}))/gu, romanNumeral],
  [/\bFF([IVX]{1,5}|\d+)\b/g, (_, part) => `Final Fantasy ${ROMAN.indexOf(part) + 1 || part}`],
  [/(?<![\p{L}\p{N}])[A-Za-z]{2,7}(?![\p{L}\p{N}])/gu, word],
  [/(?<=\p{L})\/(?=\p{L})/gu, " "],
];

/** Writes out the shorthand of English gaming talk the way players say it. */
export function expandShorthand(text: string): string {
  return RULES.reduce(
    (result, [pattern, said]) =>
      typeof said === "string" ? result.replace(pattern, said) : result.replace(pattern, said),
    text,
  );
}
