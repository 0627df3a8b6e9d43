/** What the index's stemmer cannot tell is one word. People ask "what did I buy?" about "I bought". */
const FAMILIES = `become became, begin began begun, bite bitten, blow blew blown, break broke broken, bring brought,
  build built, buy bought, catch caught, choose chose chosen, come came, die died dying, dig dug, draw drew drawn,
  drink drank drunk, drive drove driven, eat ate eaten, fall fell fallen, feed fed, feel felt, fight fought,
  find found, flee fled, fly flew flown, forget forgot forgotten, freeze froze frozen, get got gotten, give gave given,
  go went gone, grow grew grown, hear heard, hide hid hidden, hold held, keep kept, lead led, learn learnt,
  leave left, lend lent, lose lost, make made, mean meant, meet met, pay paid, ride rode ridden, run ran,
  see saw seen, seek sought, sell sold, send sent, shoot shot, sing sang sung, sink sank sunk, sit sat,
  slay slew slain, sleep slept, speak spoke spoken, spend spent, stand stood, steal stole stolen, stick stuck,
  strike struck, swim swam swum, take took taken, teach taught, think thought, throw threw thrown, wake woke,
  wear wore worn, win won, write wrote written, child children kid, elf elves, dwarf dwarves, foot feet,
  knife knives, man men, mouse mice, thief thieves, tooth teeth, wife wives, wolf wolves, woman women,
  mother mom mum, father dad, armor armour, color colour, favorite favourite, gray grey, neighbor neighbour`;

const FAMILY_OF = new Map(
  FAMILIES.split(/,\s+/)
    .map((family) => family.split(" "))
    .flatMap((forms) => forms.map((form) => [form, forms] as const)),
);

/** The word itself, its irregular forms, and its spelling without apostrophes. */
export const formsOf = (term: string): string[] => [
  ...new Set([
    term,
    term.replaceAll("'", ""),
    ...(FAMILY_OF.get(term) ?? FAMILY_OF.get(term.replace(/(?:s|ing)$/, "")) ?? []),
  ]),
];
