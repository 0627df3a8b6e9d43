const VERBS = new Map(
  Object.entries({
    am: "are",
    is: "are",
    was: "were",
    has: "have",
    does: "do",
    goes: "go",
    "doesn't": "don't",
    "isn't": "aren't",
    "wasn't": "weren't",
    "hasn't": "haven't",
  }),
);
const WORDS = new Map(
  Object.entries({
    "i'm": "you're",
    "i've": "you've",
    "i'll": "you'll",
    "i'd": "you'd",
    my: "your",
    myself: "yourself",
    me: "you",
  }),
);
const SUBJECT =
  /(?<![\p{L}'])(I|[Tt]he player|Player)(?![\p{L}'])((?: (?:now|still|just|also|already|never|always|usually|currently))?)(?: ([a-z']+))?/gu;

const plainVerb = (verb: string) =>
  verb.replace(/(?<=[^aeiou])ies$/, "y").replace(/(?<=ch|sh|ss|x)es$|(?<!s)s$/, "");

/** A stored fact as one sentence said to the player: "I have my key" and "The player has the key" become "You have…". */
export function toThePlayer(fact: string): string {
  const said = fact
    .trim()
    .replaceAll("’", "'")
    .replace(/\b(?:the )?player's\b/gi, "your")
    .replace(SUBJECT, (whole, subject: string, adverb: string, verb = "", at: number, text: string) => {
      // "Act I" is a number.
      if (
        subject === "I" &&
        /\p{Lu}\p{L}* $/u.test(text.slice(0, at)) &&
        !/^(?:Next|Then|Now|Tomorrow|Today|Later) $/.test(text.slice(0, at))
      )
        return whole;
      const agreed =
        subject === "I" && !/^(?:am|was|wasn't)$/.test(verb) ? verb : (VERBS.get(verb) ?? plainVerb(verb));
      return `you${adverb} ${agreed}`.trimEnd();
    })
    .replace(/[\p{L}']+/gu, (word) => WORDS.get(word.toLowerCase()) ?? word);
  return said.replace(/^./u, (first) => first.toUpperCase()) + (/[.!?。]$/.test(said) ? "" : ".");
}
