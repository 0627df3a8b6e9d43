/** Where a fact belongs, by its words alone. It is the fallback when no model or person has said. */
import { oneOf } from "../../core/phrases.ts";
import type { Category, FactScope } from "../../protocol/memory.ts";

const any = (words: string) => new RegExp(`\\b${oneOf(words)}(?!\\w)`, "i");

/** What the companion may be told not to do. "Don't trust the merchant" is a note about the game. */
const TALK = `${oneOf(`mention|bring|spoil|call|talk|speak|tell|say|ask|discuss|swear|curs|jok|teas|remind|suggest
  interrupt|comment|reveal|nag|lectur|mock|making fun|make fun|giv(?:e|ing) me
  us(?:e|ing) (?:my|the word|emoji|slang)`)}\\w*`;
const UNWANTED = oneOf(`you to|it when you|to (?:talk|hear|discuss|be (?:called|told|asked|reminded))
  being called|talking about|(?:any )?spoilers|hints`);
const KIN = oneOf(`wife|husband|partner|girlfriend|boyfriend|fianc\\w+|ex|mum|mom|mother|dad|father|parents?
  sisters?|brothers?|sons?|daughters?|kids?|children|baby|grand[mpdfcks]\\w+|aunt|uncle|cousin|niece|nephew
  family|dogs?|cats?|pets?`);
const BOUNDARY = any(`^(?:please )?(?:never|don'?t|do not|stop|avoid)(?: ever)? ${TALK}(?! to (?!me))
  (?:do not|don'?t|doesn'?t|does not|never) (?:ever )?(?:want|like|wish) ${UNWANTED}
  (?:rather|prefers?(?: that| it if)?) (?:you )?(?:not|didn'?t|did not|don'?t|never)(?: to)? ${TALK}
  you (?:should|must)(?: never| not|n'?t)|no spoilers|avoid spoilers|hates? (?:spoilers|being called)|off[- ]limits|(?:sore|touchy) (?:subject|topic)
  (?:not to|never) (?:mention|bring up|spoil|call|talk about)`);
const OWN = "(?:my|our|(?:player|user)'s|(?:i|we|player|user)(?: have| has|'ve)(?: got)?)(?: \\w+){0,2}[ -]";
const I_AM = "(?:i'?m|i am|(?:player|user) is)";
const KINDS: [Category, RegExp][] = [
  [
    "health",
    any(`allerg\\w+|intoleran\\w+|co?eliac|doctor|dentist|medication|meds|migraines?|asthma|diabet\\w+|colou?r[- ]?blind\\w*
      surgery|therap\\w+|insomnia|adhd|autis\\w+|dysl\\w+|anxiety|depress(?:ion|ed)|ptsd|\\w+phobi[ac]|wrist|rsi|arthritis|tinnitus
      motion sick\\w*|epilep\\w+|hospital|vegan|vegetarian|deaf|hard of hearing|cancer|pregnant|wheelchair|sober|wears? glasses`),
  ],
  ["family", any(`${OWN}${KIN}|birthday|divorced?`)],
  [
    "work",
    any(`(?:i|player) works?|at work|${OWN}(?:job|office|boss)(?! for| fight)|colleagues?|coworkers?|(?:night|day|late|early) shifts?|exams?
      (?:at|in|to|my) (?:school|university|college)(?! of)|${I_AM} studying|interview|deadline|a meeting
      ${I_AM} an? (?:\\w+ )?(?:nurse|teacher|developer|programmer|student|accountant|lawyer|designer|electrician|plumber|dentist|streamer)`),
  ],
  [
    "plans",
    any(
      "plans?|planning|going to|gonna|wants? to|needs? to|ha(?:ve|s) to|intends?|meant? to|next time|next (?:step|goal)|goal|will|i'll|tomorrow",
    ),
  ],
  [
    "preferences",
    any(
      "favou?rite|likes?|loves?|hates?|prefers?|enjoys?|dislikes?|can't stand|always|usually|mains?|name is|call me",
    ),
  ],
];
const PERSONAL =
  any(`my name|player's name|call me|years? old|${I_AM} [1-9]\\d\\W*$|(?:i|we|player) (?:lives? in|grew up)|moved to|${I_AM} from
  (?:left|right)[- ]handed|pronouns|food|coffee|tea|pizza|favou?rite (?:band|song|film|movie|book|colou?r|games?)
  holiday|vacation|pc|keyboard|monitor`);
const REAL_LIFE = any("real life|irl");
const PROGRESS =
  any(`(?:level|lvl|chapter|act) (?:\\d+|[ivx]+|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\\w+teen|\\w+ty)
  quests?|(?<!my )boss(?:es)?|dungeons?|playthrough|this run|(?<!favou?rite )character
  (?:in|joined|left) (?:my|the) party|inventory|\\d+k? gold|xp|hp|mana
  check ?point|respawn|unlocked|defeated|(?:beat|killed) the|looted|recruited|equipped|crafted|sided with|spared|save file`);
const BEAT_SOMEONE = /\b(?:beat|killed) \p{Lu}/u;
/** These make a brother, a dog or a job one in the game. */
const GAME_WORLD =
  any(`npcs?|companions?|followers?|guild|faction|bandits?|raiders?|dragons?|goblins?|trolls?|zombies?|skeletons?|monsters?|mage|wizard
  spells?|potions?|sword|armou?r|loot|chests?(?! pain| infection)|cave|crypt|castle|fortress
  tavern|blacksmith|merchant|tamed|respawned|in (?:the )?(?:battle|fight|combat)`);
const OF_A_GAME = any("this game|in[- ]game|hours in it|difficulty|keybinds?|every (?:run|playthrough)");

const isProgress = (content: string) => PROGRESS.test(content) || BEAT_SOMEONE.test(content);

export function guessCategory(content: string, scope: FactScope): Category {
  const text = content.replaceAll("’", "'");
  if (BOUNDARY.test(text)) return "boundaries";
  // A playthrough's "brother" is somebody in the game.
  const kinds = KINDS.filter(([kind]) => scope === "user" || kind === "plans" || kind === "preferences");
  return (
    kinds.find(([, pattern]) => pattern.test(text))?.[0] ??
    (scope === "user" && !isProgress(text) && /\b(?:am|is|i'm)\b/i.test(text) ? "preferences" : "events")
  );
}

/** Plainly about the person, and not about whom they play. */
export function isAboutLife(content: string, playing: boolean): boolean {
  const category = guessCategory(content, "user");
  if (category === "boundaries" || REAL_LIFE.test(content)) return true;
  const life = ["health", "family", "work"].includes(category) || PERSONAL.test(content.replaceAll("’", "'"));
  // A fear of zombies is the player's own.
  return life && !isProgress(content) && !(playing && category !== "health" && GAME_WORLD.test(content));
}

/** During play, whatever is not plainly about the person stays with the playthrough, where it can mislead no other. */
export function guessScope(content: string, playing: boolean): FactScope {
  if (OF_A_GAME.test(content)) return "game";
  if (isAboutLife(content, playing)) return "user";
  const category = guessCategory(content, "game");
  if (category === "preferences") return playing ? "game" : "user";
  return playing || isProgress(content) ? "session" : "user";
}
