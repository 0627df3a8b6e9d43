import { wordsOf } from "../core/phrases.ts";

const GROUP = "guys|team|everyone|everybody|boys|lads|squad|folks|chat|yall";

/** A group called by name, or a person in the room, as the first or last thing said. */
const ADDRESSED_ELSEWHERE = new RegExp(
  `^(?:(?:hey|ok|okay|alright|come on|yo|sorry|nice)[, ]+)?(?:(?:${GROUP}|mom|mum|dad|honey|babe)[,!]|(?:guys|boys|lads) )|, (?:${GROUP})[.!?]*$|\\byou guys\\b|\\b(?:go|on|job|work|one|game|thanks|sorry|up) (?:guys|boys|lads)[.!]*$`,
  "i",
);

/** Things that only somebody inside the game could do or use. Each is a whole clause: "reloading is slow" is none. */
const CALLOUT = new RegExp(
  [
    "(?:cover|revive|res|rez|heal|follow|boost) me",
    "(?:i )?need (?:a )?(?:heal|heals|healing|revive|res|backup|medic)",
    "(?:im )?(?:reloading|flanking|rotating|planting|defusing)",
    "(?:lets )?(?:push|rush|rotate(?: to)?) (?:a|b|c|mid|top|bot|left|right|site)",
    "(?:fall back|group up|regroup|on my ping|behind you|watch your (?:left|right|back|six))",
    "(?:enemy|enemies|sniper|one|two|three) (?:spotted|down|pushing|flanking|on (?:me|the (?:left|right|roof))|in mid)",
    "(?:hes|shes|theyre) (?:low|one shot|cracked|pushing|flanking)",
  ]
    .map((pattern) => `^${pattern}(?: (?:a|b|c|mid|left|right|site|now|please|here|quick|up|on me))*$`)
    .join("|"),
);

const clausesOf = (words: string) => words.split(/[,.!]/).map((clause) => wordsOf(clause).join(" "));
/** A recogniser may leave out the question mark. */
const ASKS = /\?|\b(?:what|where|when|why|how|which|who)\b/i;

/** Only the plainest cases, which need no model. Subtler ones are the model's to judge. */
export const isForTeammates = (words: string): boolean =>
  ADDRESSED_ELSEWHERE.test(words.trim()) || (!ASKS.test(words) && CALLOUT.test(clausesOf(words)[0] ?? ""));
