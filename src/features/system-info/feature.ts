import { availableParallelism, cpus, freemem, release, totalmem, type, version } from "node:os";
import { z } from "zod";
import { defineFeature } from "../../core/feature.ts";
import { bareRequest } from "../../core/phrases.ts";
import { defineTool } from "../../core/tool.ts";

const MACHINE = "(?:pc|computer|machine|laptop|system)";
const ASKS_FOR_SPECS = new RegExp(
  `^(?:(?:what(?:'s| is| are)|tell me|show me|check) )?(?:my |the |this )?(?:${MACHINE}(?:'s)? (?:specs|info|information)|my specs)$` +
    `|^(?:how much (?:ram|memory)|how many (?:cpu )?cores|(?:what|which) (?:cpu|processor|operating system|os)) (?:do i have|does (?:my|this) ${MACHINE} have|am i (?:using|running|on))$`,
  "i",
);

const gigabytes = (bytes: number) => Math.round(bytes / 2 ** 30);

function operatingSystem(): string {
  if (process.platform === "win32") return version();
  return process.platform === "darwin" ? "macOS" : `${type()} ${release().split(".", 2).join(".")}`;
}

const systemInfoTool = defineTool({
  name: "system_info",
  description: "Look up this computer's operating system, processor and memory.",
  args: z.object({}),
  effect: "read",
  match: ({ words }) => (ASKS_FOR_SPECS.test(bareRequest(words)) ? {} : undefined),
  async run() {
    const processor =
      cpus()[0]
        ?.model.replace(/\((?:R|TM)\)/g, "")
        .trim() || "an unnamed processor";
    const specs = `${operatingSystem()} on ${processor}, with ${availableParallelism()} logical cores and ${gigabytes(totalmem())} gigabytes of memory, of which ${gigabytes(freemem())} are free.`;
    return { result: specs, say: `You're running ${specs}` };
  },
});

export const systemInfo = defineFeature({ start: () => ({ tools: [systemInfoTool] }) });
