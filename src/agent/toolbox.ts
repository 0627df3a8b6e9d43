import { z } from "zod";
import type { ToolCall, ToolSchema } from "../core/chat-model.ts";
import type { Tool, ToolContext } from "../core/tool.ts";
import type { Invocation } from "./consent.ts";

/** Plain phrases are short; longer text is for the model. */
const LONGEST_PHRASE_CHARS = 2_100;

export type Toolbox = ReturnType<typeof createToolbox>;

export function createToolbox(unsorted: Tool[]) {
  const tools = unsorted.toSorted((a, b) => (a.name < b.name ? -1 : 1));
  const described = tools.map((tool) => {
    const { $schema: _, ...parameters } = z.toJSONSchema(tool.args, { io: "input" });
    return {
      tool,
      schema: { name: tool.name, description: tool.description, parameters } satisfies ToolSchema,
    };
  });
  const isOffered = (tool: Tool) => tool.offered?.() ?? true;

  return {
    names: tools.map(({ name }) => name),
    schemas: (): ToolSchema[] => described.filter(({ tool }) => isOffered(tool)).map(({ schema }) => schema),

    /** The tool that these words plainly ask for, if any. */
    match(context: ToolContext): Invocation | undefined {
      if (context.words.length > LONGEST_PHRASE_CHARS) return undefined;
      for (const tool of tools) {
        const args = tool.args.safeParse(tool.match?.(context));
        if (args.success) return { tool, args: args.data };
      }
      return undefined;
    },

    /** A model's call made ready to run, or what to tell the model is wrong with it. */
    resolve({ name, args }: ToolCall): Invocation | string {
      const tool = tools.find((candidate) => candidate.name === name && isOffered(candidate));
      if (!tool) return `There is no tool named ${name}.`;
      const parsed = tool.args.safeParse(args || {});
      return parsed.success ? { tool, args: parsed.data } : `Not run. ${z.prettifyError(parsed.error)}`;
    },
  };
}
