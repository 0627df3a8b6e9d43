import { z } from "zod";
import type { ModelAbilities } from "../../../core/chat-model.ts";
import { notAnApi, ServerError } from "./faults.ts";

export interface ListedModel {
  id: string;
  vision: ModelAbilities["vision"];
  contextTokens: number | undefined;
}

/** Servers add what they like to a listing, so a field in another shape counts as absent. */
const loose = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);
const Names = z.array(z.string());
const Tokens = loose(z.number().positive());

const Entry = z.object({
  id: z.string(),
  architecture: loose(z.object({ input_modalities: Names })),
  capabilities: loose(z.object({ vision: z.boolean() })),
  context_length: Tokens,
  max_model_len: Tokens,
});
const Listing = z.union([
  z.array(Entry),
  z.object({ data: z.array(Entry).nullable() }).transform(({ data }) => data ?? []),
]);

function listed({
  id,
  architecture,
  capabilities,
  context_length,
  max_model_len,
}: z.infer<typeof Entry>): ListedModel {
  const sees = architecture?.input_modalities.includes("image") ?? capabilities?.vision;
  const vision = sees === undefined ? "unknown" : sees ? "yes" : "no";
  return { id, vision, contextTokens: max_model_len ?? context_length };
}

export async function listModels(
  root: string,
  key: string,
  send: typeof fetch,
  signal: AbortSignal,
): Promise<ListedModel[]> {
  const response = await send(`${root}/models`, {
    headers: key ? { authorization: `Bearer ${key}` } : {},
    signal,
  });
  if (!response.ok) throw new ServerError(response.status, await response.text());
  const listing = Listing.safeParse(await response.json().catch(() => signal.throwIfAborted()));
  if (!listing.success) throw notAnApi(root);
  return listing.data.map(listed);
}
