import { randomBytes } from "node:crypto";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { createModelLibrary } from "../../src/adapters/models/library.ts";
import { modelSettings } from "../../src/adapters/models/settings.ts";
import { startHub } from "./hub.ts";
import { fakeSettings } from "./settings.ts";

export async function scratchFolder() {
  const folder = await mkdtemp(join(tmpdir(), "Željko 测试 "));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

export async function putFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), content);
  }
}

export function fakeMachine({ cores = 8, memoryGb = 16, graphicsGb = 0 } = {}) {
  const known = { cores, memoryBytes: memoryGb * 2 ** 30 };
  const probe = vi.fn(async () => {
    known.graphics = graphicsGb ? { name: "Test card", bytes: graphicsGb * 2 ** 30 } : null;
  });
  return { known, probe, close() {} };
}

/** A catalogue entry of two small files, which the hub of `openLibrary` serves. */
export const toyModel = (id, fields = {}) => ({
  id,
  name: id.toUpperCase(),
  job: "language",
  format: "gguf",
  licence: "MIT",
  needs: {},
  repository: `maker/${id}`,
  revision: "abc",
  files: [
    { path: "model.gguf", bytes: 50_000 },
    { path: "config.json", bytes: 100 },
  ],
  ...fields,
});

/** The real library, on a scratch folder and a loopback hub. With no `catalogue`, the hub is empty. */
export async function openLibrary({ catalogue, values, jobs = ["language"], ...options } = {}) {
  const served = (catalogue ?? []).flatMap(({ repository, files }) =>
    files.map(({ path, bytes }) => [`${repository}/${path}`, randomBytes(bytes)]),
  );
  const hub = options.hub ?? (await startHub(Object.fromEntries(served)));
  const folder = options.folder ?? (await scratchFolder());
  const settings = fakeSettings(modelSettings, { hf_endpoint: hub.url, ...values });
  const { machine = fakeMachine(), stallMs = 30_000 } = options;
  const onChange = vi.fn();
  const library = createModelLibrary({
    folder,
    settings,
    catalogue,
    machine,
    onChange,
    outbound: () => fetch,
    neededJobs: () => jobs,
    patience: { stallMs, retryDelayMs: 0 },
  });
  onTestFinished(async () => {
    await library.close();
    hub.close();
  });
  /** Downloads to the end, and gives what became of each model. */
  async function download(request = {}) {
    await library.download(request);
    await library.settled();
    return (await library.page()).downloads;
  }
  return { library, hub, folder, settings, machine, onChange, download };
}
