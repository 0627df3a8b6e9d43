/** Case, spacing and sentence punctuation make no new fact; signs that carry meaning, as in "+5" or "NG+", do. */
export const normalise = (content: string): string =>
  content
    .normalize("NFKC")
    .toLowerCase()
    .replace(/['’"“”]|[.,!?;:…。]+(?=\s|$)/g, "")
    .replace(/\s+/g, " ")
    .trim();

const SELF = "(?:i|im|ive|we|were|(?:the )?(?:player|user)|(?:my|(?:the )?players|the) character|character)";
const MY = "(?:my|(?:the )?(?:players|users))";
const LINKS =
  "(?: (?:am|is|are|has|have|now|currently|just|finally|at|on|in|reached|hit|got to|made it to|levell?ed up to|up to|a))*";
const NOW = "(?: now| already)?";
const NUMBER =
  "(?:[\\d,.]+k?|(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\\w+teen|\\w+ty(?:[ -]\\w+)?))";

/** Statements of which only one can be true at a time. The groups name the thing that has a value. */
const STATES = [
  `(?:${SELF}${LINKS} |(?:now |currently )?(?:at |reached )?|${MY} )(level|chapter|act|rank|floor|stage|wave|day)(?: is)?(?: now)? ${NUMBER}${NOW}`,
  `${SELF}${LINKS} (level) ${NUMBER} ([a-z]+)${NOW}`,
  `${SELF}(?: now)? (?:have|has|got|have got)(?: now)? ${NUMBER} ([a-z]+)(?: left| remaining)?${NOW}`,
  `${MY} (?:new )?(favou?rite [a-z ]+?|name|current [a-z]+|main|class|birthday) is(?: now)? .+`,
  `${SELF}(?: now)? (lives?) in .+`,
].map((pattern) => new RegExp(`^${pattern}$`));

/** What a fact gives the present value of, so that "I am level 12" takes over from "The player reached level 11". */
export function topicOf(content: string): string | null {
  const text = normalise(content);
  const found = STATES.map((pattern) => pattern.exec(text)).find(Boolean);
  return found?.[1]?.replaceAll("our", "or").replace(/s$/, "") ?? null;
}
