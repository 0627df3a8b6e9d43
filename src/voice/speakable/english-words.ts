export const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

export const CONJUNCTIONS = wordSet(`and but or so because if when while unless until before after since
  though although whereas once then which who whose where that whenever`);

export const PREPOSITIONS = wordSet(`to in on at by for from with without into onto near behind beside
  between through across along around past under over above below beneath beyond inside outside toward
  towards against during like as than`);

export const DETERMINERS = wordSet(`a an the my your his her its our their this these those some any every
  each another no`);

export const AUXILIARIES = wordSet(`is are was were am be been has have had will would can could should
  might must may do does did isn't aren't won't can't don't doesn't didn't`);

export const PRONOUNS = wordSet(`i you he she it we they me him us them i'm i'll i've i'd you're you'll
  you've it's he's she's we're we'll they're that's there's here's let's what's`);

const OTHER_OPENERS = wordSet(`how what why there here now next also just not yes please try use go press
  head take keep get good let first finally however otherwise`);

const CLASSES = [CONJUNCTIONS, PREPOSITIONS, DETERMINERS, AUXILIARIES, PRONOUNS, OTHER_OPENERS];

/** A word that is never a name, so that its capital letter can only mean a new sentence. */
export const isEverydayWord = (word: string): boolean =>
  CLASSES.some((words) => words.has(word.toLowerCase().replace("’", "'")));
