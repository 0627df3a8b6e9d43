import { wordSet } from "./split.ts";

/** English words, as `plainWords` gives them, by what they say about the end of a sentence. */

export const NEVER_LAST = wordSet(`
  a an the my your our their its every and or but because cause if unless although whether than nor whereas
  until till whose very such versus vs im ive youre youve youll weve theyre theyve theyll hes shes thats
  theres whats wheres whos hows whens whys lets gonna wanna gotta
`);

export const PREPOSITIONS = wordSet(`
  to of for with at from into onto about by as like near against between without toward towards during via
  among upon after
`);

/** Prepositions that also close a phrasal verb: "turn it on". */
export const PARTICLES = wordSet("in on under behind through across past");

export const AUXILIARIES = wordSet(`
  am is are was were be been do does did have has had can could will would shall should may might must
  isnt arent wasnt werent dont doesnt didnt havent hasnt cant cannot couldnt wont wouldnt shouldnt
`);

export const SUBJECTS = wordSet("i we he she they");
export const PRONOUNS = wordSet("i we he she they you it this that these those there");
export const QUESTION_WORDS = wordSet(
  "what where who which how why when whats wheres whos hows whens whys whose",
);

/** Verbs that want an object, or more, after them. */
export const WANTING_VERBS = wordSet(`
  find get give make take put bring need want use buy sell beat kill defeat reach unlock equip craft upgrade
  tell show set turn keep remind pick choose wear carry spend got found needs wants gave took trying
  going wondering looking thinking using getting called explain recommend
`);

/** Words that stand before a noun far more often than alone. */
export const MODIFIERS = wordSet(`
  some any another each other best most biggest fastest easiest strongest nearest closest quickest cheapest
  main final new same whole favourite favorite own few really just also maybe probably
`);

export const COMMANDS = wordSet(`
  tell show give set turn play pause skip stop remember forget remind look search find open close read say
  repeat explain describe help make check list speak talk go keep take start switch change mute translate
  call be dont lets put add save delete cancel resume continue try sing recommend pick slow speed
`);

export const WHOLE_REPLY = new RegExp(
  `^(?:${[
    "yes|yeah|yep|yup|no|nope|nah|sure|ok|okay|alright|all right|thanks|thank you|cheers|please|sorry|pardon",
    "hi|hello|hey|bye|goodbye|see you|good (?:morning|afternoon|evening|night|game|job|idea)|goodnight",
    "cool|nice|great|perfect|awesome|exactly|correct|wow|of course|not (?:really|yet|now|at all)|me too",
    "got it|never ?mind|no way|no idea|i dont know|i (?:think|guess|hope) (?:so|not)|sounds good|go (?:on|ahead)",
    "thats (?:it|all|right|fine|great|enough)|stop|wait|louder|quieter|faster|slower|again|continue|skip|pause",
  ].join("|")})(?: (?:please|thanks|thank you|there|then|later|so much|very much|a lot))*$`,
);

/** "Yes I do", "no it isn't". */
export const SHORT_ANSWER = new RegExp(
  `^(?:yes|yeah|no) (?:please|(?:${[...PRONOUNS].join("|")}) (?:${[...AUXILIARIES].join("|")}))$`,
);

/** Words after which a particle closes its verb: "what's going on", "put it on". */
export const PHRASAL_HEADS = wordSet(`
  it them me this that back going go goes come carry move moving keep hold hang log logged get break sneak
`);

/** Words that leave their preposition at the end of a question: "who should I talk to". */
export const STRANDING_HEADS = wordSet(`
  talk talking speak listen listening belong look looks looking wait waiting come comes came made good used
  weak strong immune resistant vulnerable afraid thinking start up stand stands sell fighting aiming
`);

/** Words that end a sentence about as often as they carry it on. */
export const DOUBTFUL_LAST = wordSet("so while when since his which actually basically not");
