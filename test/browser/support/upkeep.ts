export const JOURNAL_LINE = "You have a horse called Biscuit.";

/** Three facts, of which the first two say the same. */
export async function tellRepeats(server) {
  for (const content of [
    "I have a horse called Biscuit",
    "I have a horse that is called Biscuit",
    "I keep bees",
  ])
    await server.api("POST", "/api/memory", { content, category: "family" });
}

/** Has the scripted model write one journal line, and merge the facts that name the horse. */
export function scriptUpkeep(llm) {
  llm.think = ({ messages }) => {
    const numbered = JSON.stringify(messages).matchAll(/(\d+)\. I have a horse/g);
    const remove = [...numbered].slice(1).map(([, number]) => Number(number));
    return JSON.stringify({ summary: JOURNAL_LINE, merge: [], remove, reword: [], recategorise: [] });
  };
}
