/** What plain words ask of the playthroughs, so that any model or none will do. */
import { z } from "zod";
import { bareRequest } from "../../core/phrases.ts";
import { numberIn } from "../facts/dates.ts";

export const PlaythroughRequest = z.object({
  action: z.enum([
    "pick_game",
    "new",
    "switch",
    "rename",
    "list",
    "checkpoint",
    "rewind",
    "undo_rewind",
    "fork",
    "recap",
  ]),
  name: z.string().max(200).optional().describe("Of the game, playthrough or checkpoint"),
  minutes: z.number().positive().optional().describe("For rewind: how much play was lost"),
});
export type PlaythroughRequest = z.infer<typeof PlaythroughRequest>;

const RUN = "(?:play[ -]?through|run|profile|save file)";
const MARK = "check ?point";
const NAMED = "(?:[,:.]? (?:(?:and )?(?:call|name) it|called|named|as))?[,:.]? (?<name>.+)";
const LETS = "(?:let'?s |i want to |i'd like to )?";
const SPAN = "(?<count>[\\w .-]+?) (?<unit>minute|min|hour|hr|day)s?";

const PATTERNS: [PlaythroughRequest["action"], string][] = [
  ["undo_rewind", "undo (?:the |that |my )?(?:last )?rewind"],
  ["recap", "previously on.*|(?:give me |i need |do )?a (?:quick |short )?recap|recap|catch me up"],
  [
    "recap",
    "(?:remind me )?where (?:was i|were we|i was|did (?:i|we) (?:leave off|get to|stop))(?: last time| again)?",
  ],
  ["recap", "what was i (?:doing|going to do)(?: last time| again| next)?"],
  [
    "list",
    `(?:list|show|tell me) (?:me )?(?:my |the )?${RUN}s|(?:what|which) ${RUN}s do i have|(?:what|which) ${RUN} (?:is this|am i on)`,
  ],
  [
    "checkpoint",
    `(?:book)?mark this(?: (?:moment|spot|point))?(?:(?:[,:.]| as|(?= (?:before|after) )) (?<name>.+))?`,
  ],
  [
    "checkpoint",
    `(?:make|set|create|add|save|drop) a (?:new )?${MARK}(?: here)?(?:${NAMED})?|${MARK}[,:] (?<name>.+)`,
  ],
  [
    "fork",
    `${LETS}(?:fork|branch) (?:this|the|my)(?: ${RUN})?(?: into a new ${RUN})?(?:[,:]? (?:(?:and )?(?:call|name) it|called|named|as) (?<name>.+))?`,
  ],
  [
    "new",
    `${LETS}(?:(?:start|create|begin|make|i'?m starting) (?:a |another )?)(?:new |fresh )?play[ -]?through(?:${NAMED})?`,
  ],
  [
    "new",
    `${LETS}(?:(?:start|create|begin|make|i'?m starting) a )?new ${RUN}(?:[,:]? (?:called|named) (?<name>.+))?`,
  ],
  ["rename", `(?:rename|name|call) (?:this|the|my) (?:current )?${RUN}(?: to| as)?[,:]? (?<name>.+)`],
  [
    "switch",
    `${LETS}(?:switch|change|go) (?:back )?to (?:the |my )?(?:play[ -]?through (?:called )?(?<name>.+)|(?<name>.+) ${RUN})`,
  ],
  ["switch", `switch ${RUN}s? to (?<name>.+)`],
  ["rewind", `${LETS}(?:rewind|roll ?back)(?: by| to)?(?: the last| about)? ${SPAN}(?: ago)?`],
  [
    "rewind",
    `i (?:just )?(?:re)?loaded (?:a|my|the) save from (?:about )?${SPAN} ago|i lost (?:about |the last )?${SPAN} of (?:progress|play)`,
  ],
  ["rewind", `${LETS}(?:rewind|roll ?back|go back) to (?:the |my )?(?:last|latest|previous) ${MARK}`],
  [
    "rewind",
    `${LETS}(?:rewind|roll ?back) to (?:(?:the )?${MARK} )?(?<name>.+?)(?: ${MARK})?|go back to (?:the )?${MARK} (?<name>.+)`,
  ],
  ["rewind", `${LETS}go back to (?<name>before .+)`],
  ["pick_game", "(?:set|switch|change) (?:the |my )?game to (?<name>.+)"],
];
const COMPILED = PATTERNS.map(([action, pattern]) => [action, new RegExp(`^(?:${pattern})$`, "i")] as const);
/** Only a capital tells "I'm playing Hades" from "I'm playing badly". */
const PLAYING =
  /^(?:[Tt]oday )?(?:I'm|I am|[Ww]e're|[Ww]e are) (?:now )?playing (?<name>(?:\p{Lu}[\p{L}\p{N}'’:-]*)(?: (?:[\p{Lu}\p{N}][\p{L}\p{N}'’:-]*|of|the|and|in|to))*)(?: now| today| tonight| again)?$/u;
const DELETE = new RegExp(
  `^(?:delete|remove|erase) (?:this ${RUN}|(?:the |my )?(?:play[ -]?through (?:called )?(?<name>.+)|(?<name>.+) ${RUN}))$`,
  "i",
);
const MINUTES = new Map(Object.entries({ minute: 1, min: 1, hour: 60, hr: 60, day: 1_440 }));

const unquoted = (name: string) => name.replace(/^["“']|[.,]?["”']$/g, "").trim();

export function playthroughRequest(words: string): PlaythroughRequest | undefined {
  const request = bareRequest(words);
  const game = PLAYING.exec(request)?.groups?.name;
  if (game) return { action: "pick_game", name: game };
  for (const [action, pattern] of COMPILED) {
    const found = pattern.exec(request);
    if (!found) continue;
    const { name, count, unit = "" } = found.groups ?? {};
    if (!count) return { action, ...(name && { name: unquoted(name) }) };
    const minutes = (numberIn(count) ?? 0) * (MINUTES.get(unit.toLowerCase()) ?? 0);
    if (minutes > 0) return { action, minutes };
  }
  return undefined;
}

/** With no name, the present playthrough. */
export function deleteRequest(words: string): { name?: string } | undefined {
  const found = DELETE.exec(bareRequest(words));
  const name = found?.groups?.name;
  return found ? (name && !/^current$/i.test(name) ? { name: unquoted(name) } : {}) : undefined;
}
