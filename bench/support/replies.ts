/** What the scripted model answers, in turn, on every side. None opens with a filler. */
export const REPLIES = [
  "The key is in a chest behind the mill on the east side of town. Watch out for the wolves on the way.",
  "A longbow suits you best at this level, because it scales with dexterity. The trader at the docks sells one.",
  "You need about four hundred more gold for that. Selling your spare armour should cover most of it.",
  "There is a loose brick beside the fireplace. Try pushing it before you leave the room.",
  "Look at the order of the symbols on the floor, then pull the levers to match. The third one is a trap.",
  "Going back is worth it if you are low on potions. The healer restocks after every night.",
  "He asked you to bring him three pieces of iron ore from the northern mine. You have two so far.",
  "The crystals around the arena are healing him, so break those first. After that he goes down quickly.",
  "You dodged that last attack perfectly. Take a moment to rest and save before you move on.",
  "Speed will help you more for now, since your weapon is light. Strength can wait until level ten.",
];
