import { writeFile } from "node:fs/promises";
import type { CallContext } from "../../process/messages.ts";
import { type Conversion, smollmAsGguf } from "./smollm.ts";

export const convertEngine = async () => ({
  convert: (conversion: Conversion, { signal, emit }: CallContext<number>) =>
    writeFile(conversion.output, smollmAsGguf(conversion, emit), { signal, flush: true }),
});

export type ConvertCalls = Awaited<ReturnType<typeof convertEngine>>;
