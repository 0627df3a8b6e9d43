import type { ScreenText } from "../protocol/screen.ts";
import { connectToApp } from "./app-client.ts";
import { forEachFile, formOf } from "./files.ts";
import { log, print, printJson } from "./output.ts";

export async function readScreen(paths: string[], { json }: { json?: boolean }): Promise<void> {
  await using app = await connectToApp();
  async function read(image: File | undefined, file: string | null) {
    const { lines, cpu_ms } = await app.call<ScreenText>("POST", "/api/read-screen", formOf({ image }));
    if (json) return printJson({ file, lines, cpu_ms });
    if (paths.length > 1) print(`${file}:`);
    for (const { text } of lines) print(text);
    if (lines.length === 0) log(`No text was found in ${file ?? "the screen"}.`);
  }
  await (paths.length > 0 ? forEachFile(paths, read) : read(undefined, null));
}
