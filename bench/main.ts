import { mkdir, writeFile } from "node:fs/promises";
import { availableParallelism, cpus, totalmem } from "node:os";
import { join } from "node:path";
import { Argument, Command } from "commander";
import { echo } from "./parts/echo.ts";
import { extraction } from "./parts/extraction.ts";
import { latency } from "./parts/latency.ts";
import { listening } from "./parts/listening.ts";
import { recall } from "./parts/recall.ts";
import { resources } from "./parts/resources.ts";
import { speech } from "./parts/speech.ts";
import { provideModels, USUAL } from "./support/engines.ts";
import type { Part, PartOptions } from "./support/part.ts";
import { asMarkdown } from "./support/report.ts";

const PARTS: Record<string, Part> = { speech, resources, listening, echo, latency, extraction, recall };
const RESULTS = join(import.meta.dirname, "results");

const command = new Command("npm run bench --")
  .description("Measures Tagalong, and prints the figures as Markdown. Run it on an idle machine.")
  .addArgument(new Argument("[part...]", "all of them by default").choices(Object.keys(PARTS)))
  .option("--model <id>", "the embedded language model", "smollm2-1.7b")
  .option("--comparison <1|2|3>", "only this latency comparison", Number)
  .option(
    "--sides <pattern>",
    "only the latency sides whose names match",
    (pattern) => new RegExp(pattern, "i"),
  )
  .option("--messages <count>", "only time the search, over this many messages", Number)
  .parse();

const save = (name: string, text: string) => writeFile(join(RESULTS, name), text);

await mkdir(RESULTS, { recursive: true });
await provideModels(...Object.values(USUAL), "smart-turn");
const memory = `${Math.round(totalmem() / 2 ** 30)} GB`;
console.log(
  `${cpus()[0]?.model}, ${availableParallelism()} cores, ${memory}, ${process.platform}, Node ${process.version}\n`,
);
for (const [name, part] of Object.entries(PARTS)) {
  if (command.args.length > 0 && !command.args.includes(name)) continue;
  try {
    const report = (await part({ ...command.opts<Omit<PartOptions, "save">>(), save }))
      .map(asMarkdown)
      .join("\n");
    console.log(report);
    await save(`${name}.md`, report);
  } catch (error) {
    console.error(`The ${name} benchmark could not run: ${error instanceof Error ? error.message : error}`);
    process.exitCode = 1;
  }
}
