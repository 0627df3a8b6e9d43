/** Where a fact belongs, by its words alone. It is the fallback when no model or person has said. */
import type { Category, FactScope } from "../../protocol/memory.ts";

const any = (words: string) =>
  new RegExp(
    `\\b(?:${words
      .trim()
      .split(/\s*[|\n]\s*/)
      .join("|")})\\b`,
    "i",
  );

const BOUNDARY =
  /^(?:please )?(?:never|don'?t|do not|stop|avoid|no spoil)|\b(?:(?:do not|don'?t|doesn'?t|does not|never) (?:ever )?(?:want|like) (?:you to|to (?:talk|hear|be (?:called|told|asked|reminded))|being called|talking about|(?:any )?spoilers|hints)|you (?:should|must) (?:never|not)|no spoilers|hates? (?:spoilers|being called)|off[- ]limits|(?:not to|never) (?:mention|bring up|spoil|call|talk about))/i;
const KINDS: [Category, RegExp][] = [
  [
    "health",
    any(
      "allerg\\w+|doctor|dentist|medication|meds|migraines?|asthma|diabet\\w+|colou?r[- ]?blind\\w*|surgery|therap\\w+|insomnia|adhd|anxiety|wrist|rsi|motion sick\\w*|epilep\\w+|hospital|vegan|vegetarian",
    ),
  ],
  [
    "family",
    any(
      "wife|husband|partner|girlfriend|boyfriend|mum|mom|mother|dad|father|parents?|sisters?|brothers?|sons?|daughters?|kids?|children|baby|grand\\w+|aunt|uncle|cousin|niece|nephew|family|dog|cat|pet|birthday",
    ),
  ],
  [
    "work",
    any(
      "(?:i|player) works?|at work|job|office|colleagues?|coworkers?|shifts?|exams?|school|university|college|stud(?:y|ies|ying)|interview|deadline|meeting",
    ),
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
const PERSONAL = any(
  "my name|player's name|call me|years? old|lives? in|moved to|(?:i'?m|i am|is) from|food|coffee|tea|pizza|music|band|film|movie|book|colou?r|holiday|vacation|pc|keyboard|monitor|favou?rite games?|real life",
);
const PROGRESS =
  any(`level|lvl|chapter|act \\w+|quests?|boss(?:es)?|dungeons?|playthrough|this run|character|party|inventory|gold|xp|hp|mana
  check ?point|respawn|unlocked|defeated|beat|killed|looted|recruited|equipped|crafted|sided with|spared|save file`);
const OF_A_GAME = any("this game|in[- ]game|hours in it|difficulty|keybinds?|every (?:run|playthrough)");

export function guessCategory(content: string, scope: FactScope): Category {
  if (BOUNDARY.test(content)) return "boundaries";
  // A playthrough's "brother" is somebody in the game.
  const kinds = KINDS.filter(([kind]) => scope === "user" || kind === "plans" || kind === "preferences");
  return (
    kinds.find(([, pattern]) => pattern.test(content))?.[0] ??
    (scope === "user" && !PROGRESS.test(content) && /\b(?:am|is|i'm)\b/i.test(content)
      ? "preferences"
      : "events")
  );
}

/** During play, whatever is not plainly about the person stays with the playthrough, where it can mislead no other. */
export function guessScope(content: string, playing: boolean): FactScope {
  if (OF_A_GAME.test(content)) return "game";
  const category = guessCategory(content, "user");
  const life = category === "health" || category === "family" || category === "work";
  if (
    category === "boundaries" ||
    ((life || PERSONAL.test(content)) && !/\b(?:character|playthrough|quest|level \d)/i.test(content))
  )
    return "user";
  if (KINDS.some(([kind, pattern]) => kind === "preferences" && category === kind && pattern.test(content)))
    return playing ? "game" : "user";
  return playing || PROGRESS.test(content) ? "session" : "user";
}
