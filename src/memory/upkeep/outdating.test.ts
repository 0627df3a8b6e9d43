import { expect, test } from "vitest";
import { doubtOf } from "./outdating.ts";

test.for([
  ["I carry a crossbow", "I traded the crossbow for a spear."],
  ["I ride a horse called Ash", "My horse died in that ambush."],
  ["I have 75 arrows", "I have 40 arrows left."],
  ["I am a student", "I'm no longer a student, I graduated."],
  ["I trust Jory", "I don't trust Jory."],
  ["I live in Cork", "I moved to Galway."],
  ["I killed the Cave Troll", "Actually it was the Swamp Troll I killed."],
])("%j is put in doubt by %j", ([fact, words]) => expect(doubtOf(fact, words)).toBeGreaterThan(0));

test.for([
  ["I ride a horse called Ash", "I bought a new saddle for my horse."],
  ["I killed the Cave Troll", "Now I killed the Swamp Troll."],
  ["I carry a lantern", "I nearly dropped the lantern."],
  ["I like hiking", "I like tea now."],
  ["I live in Cork", "My sister moved to Galway."],
  ["I have 75 arrows", "I have 3 bombs."],
])("%j is not put in doubt by %j", ([fact, words]) => expect(doubtOf(fact, words)).toBe(0));
