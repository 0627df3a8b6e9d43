import { isUtf8 } from "node:buffer";
import { z } from "zod";
import { codeOf, Fault } from "../../core/fault.ts";
import { defineRoute, type Route, Upload } from "../../core/route.ts";
import { newId } from "../ledger.ts";
import type { Games } from "../playthroughs/games.ts";
import { DUPLICATE_FACT, type Facts } from "./facts.ts";
import { readMarkdown, type WrittenFact, writeMarkdown } from "./markdown.ts";
import { EVERYWHERE, type Place, placeNamed } from "./places.ts";
import { asFact } from "./rows.ts";

const MOST_BYTES = 5 * 2 ** 20;
const MOST_FACTS = 20_000;

async function factsIn(file: File): Promise<WrittenFact[]> {
  const refuse = (code: string, advice: string) =>
    new Fault(code === "too_large" ? code : "input", code, `${file.name} ${advice}`);
  if (file.size > MOST_BYTES)
    throw refuse("too_large", `is larger than ${MOST_BYTES / 2 ** 20} MB. Import it in parts.`);
  const bytes = await file.bytes();
  if (!isUtf8(bytes) || bytes.includes(0))
    throw refuse("not_utf8", "is not UTF-8 text. Save it as UTF-8, and import it again.");
  const written = readMarkdown(await file.text());
  if (written.length === 0) throw refuse("no_facts", "holds no facts. Write each as a list item.");
  if (written.length > MOST_FACTS)
    throw refuse("too_large", `holds more than ${MOST_FACTS} facts. Import it in parts.`);
  return written;
}

/** Finds the game and the playthrough by their comments or else by name, and makes any that is missing. */
async function placeOf(
  { game, modpack, playthrough, unassigned }: WrittenFact,
  games: Games,
): Promise<Place> {
  if (!game) return { ...EVERYWHERE, wanted_scope: unassigned ? "session" : null };
  const same = (a: string, b: string) => a.localeCompare(b, undefined, { sensitivity: "accent" }) === 0;
  const process =
    game.process ?? (await games.all()).find(({ title }) => same(title, game.name))?.process ?? game.name;
  await games.ensure(process, undefined, { title: game.name });
  if (!playthrough) return placeNamed({ process, variant: modpack?.name ?? null }, games);
  const { name, variant = modpack?.name } = playthrough;
  const id = playthrough.id ?? (await games.list(process)).find((run) => same(run.name, name))?.id ?? newId();
  await games.ensure(process, id, { name, variant });
  return placeNamed({ process, session_id: id }, games);
}

export const transferRoutes = (facts: Facts, games: Games): Route[] => [
  defineRoute({
    method: "get",
    path: "/api/memory/export",
    summary: "Every fact that holds now, as a Markdown file",
    reply: "text/markdown",
    handle: async () =>
      new Response(writeMarkdown((await facts.where("1 ORDER BY at")).map(asFact), await games.all()), {
        headers: {
          "content-type": "text/markdown; charset=utf-8",
          "content-disposition": 'attachment; filename="tagalong-memory.md"',
        },
      }),
  }),
  defineRoute({
    method: "post",
    path: "/api/memory/import",
    summary: "Add the facts of a Markdown file; nothing is removed",
    form: z.object({ file: Upload }),
    reply: z.object({ added: z.number(), duplicates: z.number() }),
    async handle({ body }) {
      const counts = { added: 0, duplicates: 0 };
      for (const written of await factsIn(body.file)) {
        const at = written.at ? Math.min(Date.parse(written.at), Date.now()) : undefined;
        await facts.add({ ...written, place: await placeOf(written, games) }, { source: "import", at }).then(
          () => counts.added++,
          (error) => {
            if (codeOf(error) !== DUPLICATE_FACT) throw error;
            counts.duplicates++;
          },
        );
      }
      return counts;
    },
  }),
];
