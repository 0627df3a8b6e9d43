import { expect, test } from "vitest";
import { withDates } from "./dates.ts";
import { guessCategory, guessScope } from "./filing.ts";
import { namesGame } from "./game-names.ts";
import { toThePlayer } from "./second-person.ts";
import { topicOf } from "./wording.ts";

const WEDNESDAY = new Date(2026, 11, 30, 23, 30);

test.for([
  ["I see the dentist tomorrow", "I see the dentist on 2026-12-31"],
  ["Tomorrow morning I fly to Oslo", "On the morning of 2026-12-31 I fly to Oslo"],
  ["the raid is the day after tomorrow", "the raid is on 2027-01-01"],
  ["I beat Margit last night", "I beat Margit on the night of 2026-12-29"],
  ["My exam is next Friday", "My exam is on 2027-01-01"],
  ["My exam is next Wednesday", "My exam is on 2027-01-06"],
  ["My exam is on Monday", "My exam is on 2027-01-04"],
  ["I moved on Monday", "I moved on 2026-12-28"],
  ["I have to finish by tomorrow", "I have to finish by 2026-12-31"],
  ["The sequel is out in two weeks", "The sequel is out on 2027-01-13"],
  ["I started 3 days ago", "I started on 2026-12-27"],
  ["I am moving next month", "I am moving in 2027-01"],
  ["I was ill last week", "I was ill in the week of 2026-12-21"],
  ["We play this weekend", "We play on the weekend of 2027-01-02"],
  ["The parcel arrives in 2 weeks", "The parcel arrives on 2027-01-13"],
  ["Dentist in three days", "Dentist on 2027-01-02"],
  ["I fly in a fortnight", "I fly on 2027-01-13"],
  ["tomorrow's my birthday", "on 2026-12-31 is my birthday"],
  ["My exam is Monday", "My exam is on 2027-01-04"],
  ["I marry next March", "I marry in 2027-03"],
  ["I moved last December", "I moved in 2025-12"],
])("%j is stored as %j", ([told, stored]) => {
  expect(withDates(told, WEDNESDAY)).toBe(stored);
});

test.for([
  "I love Edge of Tomorrow",
  "I raid on Fridays",
  "We always raid on Friday",
  "I beat it in two days",
  "Raid night is Friday",
  "I can finish it in two days",
  "It was the last week of term",
  "Today's paper is in the hall",
])("%j holds no date", (told) => {
  expect(withDates(told, WEDNESDAY)).toBe(told);
});

test.for([
  ["I am level 11", "The player reached level 12."],
  ["Level 11", "my character is now level twelve"],
  ["Player is level 11", "I'm a level 12 mage"],
  ["I have 300 gold", "The player now has 1,200 gold"],
  ["My favourite weapon is the bow", "The player's favorite weapon is the axe"],
  ["My favourite colour is red", "My favorite color is blue"],
  ["I have 2 quests left", "I have 1 quest left"],
  ["I live in Leeds", "The player lives in York"],
])("%j gives way to %j", ([older, newer]) => {
  expect(topicOf(older)).not.toBeNull();
  expect(topicOf(newer)).toBe(topicOf(older));
});

test.for([
  ["Level 3 has a secret door", "Level 4 has a secret door"],
  ["Chest 1 is empty", "Chest 2 is empty"],
  ["I am level 11", "Lydia is level 12"],
  ["I have 3 keys", "I have 4 potions"],
  ["My favourite weapon is the bow", "My favourite spell is frost"],
])("%j stands beside %j", ([older, newer]) => {
  expect(topicOf(newer) === null || topicOf(newer) !== topicOf(older)).toBe(true);
});

test.for([
  ["I am allergic to peanuts", "user", "health"],
  ["my sister is called Ana", "user", "family"],
  ["I work nights", "user", "work"],
  ["never mention my ex", "user", "boundaries"],
  ["I don't want any spoilers", "user", "boundaries"],
  ["my favourite pizza is margherita", "user", "preferences"],
  ["I always play as a mage", "game", "preferences"],
  ["I am level 12", "session", "events"],
  ["the red key is under the bridge", "session", "events"],
  ["my character's brother betrayed the guild", "session", "events"],
  ["I want to go to the mill next time", "session", "plans"],
  ["I joined the College of Winterhold", "session", "events"],
  ["I took a job for Brynjolf", "session", "events"],
  ["I left the book in the Whiterun chest", "session", "events"],
  ["my dog Meeko died in the cave", "session", "events"],
  ["the miller's daughter is missing", "session", "events"],
  ["don't trust the ferryman", "session", "events"],
  ["never talk to the ferryman", "session", "events"],
  ["I’d rather you didn’t talk about my divorce", "user", "boundaries"],
  ["please stop calling me chief", "user", "boundaries"],
  ["I have a peanut intolerance", "user", "health"],
  ["I am deaf in one ear", "user", "health"],
  ["I'm a nurse", "user", "work"],
  ["I have two kids", "user", "family"],
  ["I'm 34", "user", "preferences"],
])("during play, %j is filed under %s and %s", ([content, scope, category]) => {
  expect([guessScope(content, true), guessCategory(content, scope)]).toEqual([scope, category]);
});

test.for(["I beat cancer", "my boss is Greg", "we throw a party in June", "I killed my cactus"])(
  "with no game, %j waits for none",
  (content) => expect(guessScope(content, false)).toBe("user"),
);

test.for([
  ["In Skyrim I play a Nord", "SkyrimSE", true],
  ["In Skyrim Special Edition I play a Nord", "Skyrim", true],
  ["I have 90 hours in Witcher 3", "The Witcher 3: Wild Hunt", true],
  ["in hades i use the spear", "Hades", true],
  ["i play a mage in elden ring", "Elden Ring", true],
  ["In Hades II I use the staff", "Hades", false],
  ["I was born in Rustenburg", "Rust", false],
  ["I have a degree in Control Systems", "Control", false],
  ["I like to be in control", "Control", false],
  ["The key is in Portal Cave", "Portal", false],
])("%j names %s: %s", ([content, title, names]) => {
  expect(namesGame(content, { title, process: `${title}.exe` })).toBe(names);
});

test.for([
  ["I am level 12", "You are level 12."],
  ["The player has the key to my house.", "You have the key to your house."],
  ["the player still carries the cursed ring", "You still carry the cursed ring."],
  ["The player's horse died in Act I", "Your horse died in Act I."],
  ["Next I want to find Florin", "Next you want to find Florin."],
  ["I'm going to the mill, and I miss my bow!", "You're going to the mill, and you miss your bow!"],
])("%j is said as %j", ([fact, said]) => {
  expect(toThePlayer(fact)).toBe(said);
});
