import type { ModelsPage } from "../protocol/models.ts";
import { sizeInWords } from "../protocol/sizes.ts";
import { connectToApp } from "./app-client.ts";
import { download } from "./download.ts";
import { log, print, printJson } from "./output.ts";

export async function listModels({ json }: { json?: boolean }): Promise<void> {
  await using app = await connectToApp();
  const page = await app.call<ModelsPage>("GET", "/api/models");
  if (json) return printJson(page);
  print(`${page.hardware}\nModel folder: ${page.folder}`);
  for (const job of page.jobs) {
    print(`\n${job.label}${job.needed ? "" : " (not used by the chosen provider)"}`);
    for (const { id, installed, download_bytes, licence, needs } of job.models) {
      const state =
        id === job.active ? "in use" : installed ? "installed" : id === job.proposed ? "proposed" : "";
      print(
        `  ${id.padEnd(16)} ${state.padEnd(9)} ${sizeInWords(download_bytes).padStart(7)}  ${licence}; ${needs}`,
      );
    }
  }
  if (page.proposed_bytes > 0)
    print(`\n"tagalong models download" fetches the proposed set: ${sizeInWords(page.proposed_bytes)}.`);
}

export async function downloadModels(ids: string[], { json }: { json?: boolean }): Promise<void> {
  await using app = await connectToApp();
  if (ids.length === 0) {
    const { proposed_bytes } = await app.call<ModelsPage>("GET", "/api/models");
    log(
      proposed_bytes > 0
        ? `The proposed set is ${sizeInWords(proposed_bytes)}.`
        : "Every model that is needed is installed.",
    );
  }
  const page = await download(app, ids.length > 0 ? { ids: ids.map((id) => id.trim().toLowerCase()) } : {});
  if (json) printJson(page);
}

export async function removeModels(ids: string[]): Promise<void> {
  await using app = await connectToApp();
  const { jobs } = await app.call<ModelsPage>("GET", "/api/models");
  const listed = jobs.flatMap(({ models }) => models);
  for (const id of ids) {
    // Asked for either way, since it also clears away a download that was never finished.
    await app.call("DELETE", `/api/models/installed/${encodeURIComponent(id)}`);
    const installed = listed.find((model) => model.id === id.trim().toLowerCase())?.installed;
    print(installed ? `Removed ${id}.` : `${id} was not installed.`);
  }
}
