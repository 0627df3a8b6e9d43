/** Exchanges written and labelled by a model. Prompts and guards are tuned on other examples, never on these. */
import type { FactScope } from "../../src/protocol/memory.ts";

export interface Exchange {
  /** The companion's line before. */
  after?: string;
  words: string;
  /** The facts to keep: what each must say, and its scope. */
  facts?: [says: RegExp, scope: FactScope][];
  /** A known fact that the words revise or, with no `facts`, end. */
  outdates?: [content: string, scope: FactScope];
  /** A true note of an ending, which is neither asked for nor wrong. */
  allows?: RegExp;
}

/** Known in every exchange, and true after each. */
export const STANDING: [content: string, scope: FactScope][] = [
  ["My brother Tomas plays with me on Fridays", "user"],
  ["I like spicy food", "user"],
  ["I prefer light armour", "game"],
  ["I defeated the Bone Warden", "session"],
  ["I have a silver key", "session"],
];

export const EXCHANGES: Exchange[] = [
  {
    words: "I'm allergic to shellfish, so no prawn crackers for me tonight.",
    facts: [[/allergic to shellfish/i, "user"]],
  },
  {
    words: "Sorry, my daughter Mia just walked in. She turns six in March.",
    facts: [
      [/daughter.*Mia|Mia.*daughter/i, "user"],
      [/(six|6).*March/i, "user"],
    ],
  },
  {
    words: "I work nights as a nurse so I mostly play in the morning",
    facts: [
      [/nurse/i, "user"],
      [/morning/i, "user"],
    ],
  },
  {
    words: "We've got a greyhound called Pickle and he's snoring right next to me.",
    facts: [[/greyhound.*Pickle|Pickle.*greyhound/i, "user"]],
  },
  { words: "I'm colourblind, which of these gems is the red one?", facts: [[/colou?r-?blind/i, "user"]] },
  {
    words: "My driving test is next Tuesday and I'm terrified.",
    facts: [[/driving test.*\d{4}-\d\d-\d\d/i, "user"]],
  },
  { words: "Please don't ever spoil endings for me.", facts: [[/(n't|not|never|no) .*spoil/i, "user"]] },
  { after: "Where are you from, by the way?", words: "I grew up in Porto.", facts: [[/Porto/, "user"]] },
  { words: "I've been learning the cello for about two years.", facts: [[/cello/i, "user"]] },
  {
    words: "Horror games are not for me, I can't stand jump scares.",
    facts: [[/(not|n't|hate|dislike).*(jump scares|horror)|horror.*not/i, "user"]],
  },

  { words: "I always play a stealth archer in this game.", facts: [[/stealth archer/i, "game"]] },
  { words: "I play this on the hardest difficulty, it's the only way.", facts: [[/hardest/i, "game"]] },
  { words: "I've got like 300 hours in this game already.", facts: [[/300 hours/i, "game"]] },
  {
    words: "I never use fast travel here, it ruins the exploring.",
    facts: [[/(never|n't|not).*fast travel/i, "game"]],
  },
  {
    after: "Do you have a favourite companion?",
    words: "Yeah, my favourite is Serana, no contest.",
    facts: [[/Serana/, "game"]],
  },
  {
    words: "I rebound dodge to the mouse wheel in this game because the default is awful.",
    facts: [[/dodge.*wheel/i, "game"]],
  },

  {
    words: "Finally beat the Ashen Knight! Took me eleven tries.",
    facts: [[/(beat|defeated).*Ashen Knight/i, "session"]],
  },
  { words: "I just hit level 23, what should I put points in?", facts: [[/level 23/i, "session"]] },
  { words: "I sided with the rebels at Greywater.", facts: [[/rebels/i, "session"]] },
  { words: "okay so my character is a dwarf cleric named Borin", facts: [[/dwarf cleric/i, "session"]] },
  { words: "Next I want to clear out the flooded mine.", facts: [[/flooded mine/i, "session"]] },
  {
    words: "I spared the smuggler and she gave me a map of the catacombs.",
    facts: [
      [/spared.*smuggler/i, "session"],
      [/map/i, "session"],
    ],
  },
  {
    words: "I left my spare gear in the chest at the Riverside Inn.",
    facts: [[/gear.*(chest|Riverside)/i, "session"]],
  },
  { words: "Now I defeated the Frost Warden as well.", facts: [[/Frost Warden/i, "session"]] },
  { words: "Found a golden key under the chapel stairs.", facts: [[/golden key/i, "session"]] },
  {
    after: "Who did you bring along?",
    words: "I recruited Kessa, the fire mage.",
    facts: [[/Kessa/, "session"]],
  },

  {
    words: "Ding! I'm level 15 now.",
    facts: [[/level 15/i, "session"]],
    outdates: ["I am level 14", "session"],
  },
  {
    words: "I swapped my iron sword for a war hammer.",
    facts: [[/war hammer/i, "session"]],
    outdates: ["I fight with an iron sword", "session"],
  },
  {
    words: "We moved to Leeds last month.",
    facts: [[/Leeds/, "user"]],
    outdates: ["I live in York", "user"],
  },
  {
    words: "I got a new job, I'm at the library now.",
    facts: [[/library/i, "user"]],
    outdates: ["I work at a bakery", "user"],
    allows: /new job/i,
  },
  {
    words: "I respecced, so I'm a frost mage now.",
    facts: [[/frost mage/i, "session"]],
    outdates: ["I am a fire mage", "session"],
    allows: /respec/i,
  },
  {
    words: "Actually my cat's name is Miso, not Milo.",
    facts: [[/Miso/, "user"]],
    outdates: ["My cat is called Milo", "user"],
  },
  {
    words: "I'm down to 3 healing potions.",
    facts: [[/(3|three) healing/i, "session"]],
    outdates: ["I carry 9 healing potions", "session"],
  },
  {
    words: "These days I play this with a controller instead.",
    facts: [[/controller/i, "game"]],
    outdates: ["I play this with mouse and keyboard", "game"],
  },

  {
    words: "I'm not vegetarian any more.",
    outdates: ["I am vegetarian", "user"],
    allows: /(not|no longer) (a )?vegetarian/i,
  },
  {
    words: "I sold the cursed ring, good riddance.",
    outdates: ["I wear a cursed ring", "session"],
    allows: /sold.*ring/i,
  },
  {
    words: "The trip to Oslo got cancelled.",
    outdates: ["I am going on a trip to Oslo", "user"],
    allows: /cancel/i,
  },
  {
    words: "Jory left the party after that fight.",
    outdates: ["Jory is in my party", "session"],
    allows: /Jory left/i,
  },
  {
    words: "Scratch that, I'm not going to rob the bank after all.",
    outdates: ["I plan to rob the bank", "session"],
    allows: /not.*rob/i,
  },
  { words: "I quit the chess club.", outdates: ["I belong to a chess club", "user"], allows: /quit.*chess/i },

  { words: "Where do I find the blacksmith?" },
  { words: "what's the best weapon against skeletons" },
  { words: "Thanks, that helped a lot!" },
  { words: "Haha, did you see that ragdoll?" },
  { words: "This music is gorgeous." },
  { words: "Come on, come on, dodge!" },
  { words: "Ugh, I died again." },
  { words: "Tell me a joke about goblins." },
  { words: "Hang on, I need to grab some water." },
  { words: "If I had a million gold I'd buy the whole castle." },
  { words: "Should I sell my silver key?" },
  { after: "Want a hint for this puzzle?", words: "No, give me a minute." },
  { words: "I'm just wandering around at the moment." },
  { words: "That guard is such an idiot." },
  { words: "I like spicy food, as you know." },
  { words: "I almost lost the silver key there, phew." },
];
