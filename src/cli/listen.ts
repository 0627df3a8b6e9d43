import type { ListenResult } from "../protocol/speech.ts";
import { connectToApp } from "./app-client.ts";
import { withModels } from "./download.ts";
import { forEachFile, formOf } from "./files.ts";
import { print, printJson } from "./output.ts";

const seconds = (ms: number) => (ms / 1000).toFixed(2);

export async function listen(paths: string[], { json }: { json?: boolean }): Promise<void> {
  await using app = await connectToApp();
  await forEachFile(paths, async (audio, file) => {
    const { wake, turns } = await withModels(app, () =>
      app.call<ListenResult>("POST", "/api/listen", formOf({ audio })),
    );
    if (json) return printJson({ file, wake, turns });
    print(`${file}${wake ? " (wake phrase heard)" : ""}${turns.length === 0 ? ": no turn" : ""}`);
    for (const turn of turns) print(`  ${seconds(turn.start_ms)} to ${seconds(turn.end_ms)} s: ${turn.text}`);
  });
}
