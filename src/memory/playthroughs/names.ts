import { distance } from "fastest-levenshtein";
import { wordsOf } from "../../core/phrases.ts";

/** The share of its letters by which a recogniser may get a name wrong. */
const SLIPS = 0.25;

const lettersOf = (name: string) =>
  wordsOf(name)
    .filter((word) => !/^(?:the|my|a)$/.test(word))
    .join("") || name.trim().toLowerCase();

/** The items that a spoken name fits best, in their own order: exactly, else nearly, else as a part. */
export function bestNamed<Item>(
  items: Item[],
  spoken: string,
  namesOf: (item: Item) => string[],
  { parts = true } = {},
): Item[] {
  const wanted = lettersOf(spoken);
  const digits = (name: string) => name.replace(/\D/g, "");
  const tests = [
    (name: string) => name === wanted,
    // "Dark Souls 2" is no slip for "Dark Souls 3", nor "Hades II" for "Hades".
    (name: string) =>
      digits(name) === digits(wanted) &&
      !name.startsWith(wanted) &&
      !wanted.startsWith(name) &&
      distance(name, wanted) <= wanted.length * SLIPS,
    (name: string) => parts && name.includes(wanted),
  ];
  const fits = tests.map((test) => items.filter((item) => wanted && namesOf(item).map(lettersOf).some(test)));
  return fits.find(({ length }) => length > 0) ?? [];
}
