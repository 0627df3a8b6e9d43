import { z } from "zod";
import { Fault } from "../../core/fault.ts";
import { defineRoute, OK, type Route } from "../../core/route.ts";
import { Config, Instructions, SettingsPage } from "../../protocol/settings.ts";
import type { Companion } from "../companion.ts";
import { DECLARED } from "../settings/declared.ts";

export function settingsRoutes({ settings }: Companion): Route[] {
  const instructions = () => ({
    instructions: settings.current.custom_instructions,
    content: settings.current.custom_instructions,
  });
  return [
    defineRoute({
      method: "get",
      path: "/api/settings",
      summary: "Describe every setting, with its value",
      reply: SettingsPage,
      handle: settings.page,
    }),
    defineRoute({
      method: "get",
      path: "/api/config",
      summary: "Read the settings as one flat object",
      reply: Config,
      handle: settings.config,
    }),
    defineRoute({
      method: "put",
      path: "/api/config",
      summary: "Change settings. Omitted and null ones are kept; unknown ones are listed in `ignored_keys`",
      json: Config,
      reply: Config,
      async handle({ body }) {
        const unknown = await settings.apply(body);
        return { ...settings.config(), ...(unknown.length > 0 && { ignored_keys: unknown.join(", ") }) };
      },
    }),
    defineRoute({
      method: "delete",
      path: "/api/config/key/{field}",
      summary: "Clear a stored secret, and read the settings",
      params: z.object({ field: z.string() }),
      reply: Config,
      async handle({ params: { field } }) {
        if (DECLARED[field]?.control?.kind !== "secret") {
          throw new Fault(
            "input",
            "not_a_secret",
            `"${field}" is not a stored key. Change other settings with PUT /api/config.`,
          );
        }
        await settings.apply({ [field]: "" });
        return { ...settings.config(), ...OK };
      },
    }),
    defineRoute({
      method: "get",
      path: "/api/instructions",
      summary: "Read the player's standing instructions",
      reply: Instructions,
      handle: instructions,
    }),
    defineRoute({
      method: "put",
      path: "/api/instructions",
      summary: "Replace the player's standing instructions, given as `instructions` or `content`",
      json: Instructions.partial().refine(
        (body) => (body.instructions ?? body.content) !== undefined,
        'expected "instructions"',
      ),
      reply: Instructions,
      async handle({ body }) {
        // A client may send back both, having edited only one.
        const edited = [body.instructions, body.content].find(
          (text) => text !== undefined && text !== settings.current.custom_instructions,
        );
        await settings.apply({ custom_instructions: edited ?? null });
        return instructions();
      },
    }),
  ];
}
