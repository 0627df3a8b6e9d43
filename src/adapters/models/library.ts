import { resolve } from "node:path";
import { Fault } from "../../core/fault.ts";
import type { InstalledModels } from "../../core/installed-model.ts";
import type { Outbound } from "../../core/outbound.ts";
import type { Settings } from "../../core/settings.ts";
import { type DownloadRequest, ModelJob, type ModelsPage } from "../../protocol/models.ts";
import { CATALOGUE } from "./catalogue.ts";
import { type CatalogueEntry, downloadBytes } from "./catalogue-entry.ts";
import { type Candidates, createDownloads } from "./downloads.ts";
import { fits, hardwareInWords, type Machine, thisMachine } from "./hardware.ts";
import { install, uninstall } from "./install.ts";
import { type Stocked, takeStock } from "./inventory.ts";
import { JOBS } from "./jobs.ts";
import { OWN_PREFIX } from "./own-models.ts";
import { active, candidates, jobListing, missingModel, ranked, type Situation } from "./selection.ts";
import { DEFAULT_HUB, type modelSettings } from "./settings.ts";

export interface ModelLibraryOptions {
  folder: string;
  settings: Settings<typeof modelSettings>;
  outbound: Outbound;
  /** The jobs for which the chosen providers use an embedded model. */
  neededJobs(): ModelJob[];
  /** `page()` would now say something else. Called a few times a second at most. */
  onChange(): void;
  catalogue?: CatalogueEntry[];
  machine?: Machine;
  patience?: { stallMs: number; retryDelayMs: number };
}

export interface ModelLibrary extends InstalledModels {
  page(): Promise<ModelsPage>;
  /** Starts downloading, or adds to the download under way. How it went is in `page()`. */
  download(request: DownloadRequest): Promise<void>;
  /** Resolves when nothing is downloading. */
  settled(): Promise<void>;
  /** What has arrived so far is kept for the next attempt. */
  cancel(): void;
  remove(id: string): Promise<void>;
  close(): Promise<void>;
}

const CHANGE_INTERVAL_MS = 250;
/** How long a model that was found is trusted to be still there. */
const STOCK_FRESH_MS = 5_000;
const PATIENCE = { stallMs: 30_000, retryDelayMs: 2_000 };
const DISCLOSURE = { purpose: "Download a model", contents: "The model's name" };

export function createModelLibrary(options: ModelLibraryOptions): ModelLibrary {
  const { settings, neededJobs, catalogue = CATALOGUE, machine = thisMachine() } = options;
  const folder = resolve(options.folder);
  let known: { stock: Stocked[]; at: number } | undefined;
  let changeTimer: NodeJS.Timeout | undefined;
  let cancellations = 0;
  let closed = false;

  function changed() {
    if (closed) return;
    changeTimer ??= setTimeout(() => {
      changeTimer = undefined;
      options.onChange();
    }, CHANGE_INTERVAL_MS).unref();
  }

  async function restock(): Promise<Stocked[]> {
    const { own_models_folder: ownFolder, llm_model: languagePin } = settings.current;
    const at = performance.now();
    const stock = await takeStock(catalogue, { folder, ownFolder, languagePin });
    // A slower, older look must not undo a newer one.
    if (known && known.at > at) return known.stock;
    const paths = (models: Stocked[]) => models.map(({ model }) => model.path).join("\n");
    if (known && paths(known.stock) !== paths(stock)) changed();
    known = { stock, at };
    return stock;
  }

  const situation = (job: ModelJob, stock: Stocked[]): Situation => ({
    job,
    pin: settings.current[JOBS[job].setting],
    offered: catalogue.filter((entry) => entry.job === job),
    stock: stock.filter((stocked) => stocked.job === job),
    fits: (needs) => fits(needs, machine.known, settings.current.gpu_memory_share),
  });

  async function look(job: ModelJob): Promise<Situation> {
    const recent = known && performance.now() - known.at < STOCK_FRESH_MS && situation(job, known.stock);
    return recent && active(recent) ? recent : situation(job, await restock());
  }

  /** Only a proposal waits for the graphics drivers to load. */
  async function probeIfChoosing(jobs: ModelJob[], stock: Stocked[]): Promise<void> {
    const choices = jobs.map((job) => candidates(situation(job, stock))).filter(({ length }) => length > 1);
    if (!closed && choices.flat().some(({ needs }) => needs.graphicsGb)) await machine.probe();
  }

  function entryOf(id: string): CatalogueEntry {
    const entry = catalogue.find((offered) => offered.id === id.trim().toLowerCase());
    if (entry) return entry;
    if (id.startsWith(OWN_PREFIX)) {
      const advice = "Tagalong neither downloads nor removes your own models. Use your file manager.";
      throw new Fault("input", "own_model", advice);
    }
    const advice = `There is no model "${id}". Choose from ${catalogue.map((offered) => offered.id).join(", ")}.`;
    throw new Fault("missing", "unknown_model", advice);
  }

  function wantedFor(job: ModelJob, stock: Stocked[]): Candidates {
    const now = situation(job, stock);
    const all = candidates(now);
    if (all.length === 0 && !active(now) && now.pin) throw missingModel(now);
    const untried = all.filter(({ id }) => !downloads.refused.has(id));
    return untried.length > 0 ? untried : all;
  }

  const downloads = createDownloads({
    onChange: changed,
    async install(installation) {
      const address = settings.current.hf_endpoint || DEFAULT_HUB;
      const hub = { address, fetch: options.outbound(DISCLOSURE), ...(options.patience ?? PATIENCE) };
      await install({ ...installation, folder, hub });
      await restock();
    },
  });

  settings.onChange((keys) => {
    if (!keys.some((key) => /_model$|^own_models_folder$|^gpu_memory_share$/.test(key))) return;
    if (known) known.at = -Infinity;
    changed();
  });

  function cancel() {
    cancellations++;
    downloads.cancel();
  }

  return {
    find: async (job) => active(await look(job))?.model,
    all: async (job) => ranked(await look(job)).map(({ model }) => model),
    async require(job) {
      const now = await look(job);
      const found = active(now);
      if (!found) throw missingModel(now);
      return found.model;
    },
    async page() {
      const needed = neededJobs();
      // Read before the disk is, so that a model said to be done is also listed as installed.
      const progress = { downloading: downloads.busy(), downloads: downloads.items() };
      const stock = await restock();
      await probeIfChoosing(needed, stock);
      // Which other models would fit is told when it is known.
      if (!closed && needed.includes("language") && machine.known.graphics === undefined)
        void machine.probe().then(changed);
      const jobs = ModelJob.options.map((job) =>
        jobListing(situation(job, stock), needed.includes(job), downloads.refused),
      );
      const proposed = catalogue.filter(({ id }) => jobs.some((job) => job.proposed === id));
      const proposed_bytes = proposed.reduce((sum, entry) => sum + downloadBytes(entry), 0);
      return { folder, hardware: hardwareInWords(machine.known), jobs, proposed_bytes, ...progress };
    },
    async download({ ids, jobs = ids ? [] : neededJobs() }) {
      const named = (ids ?? []).map((id) => [entryOf(id)]);
      const cancellationsBefore = cancellations;
      const stock = await restock();
      await probeIfChoosing(jobs, stock);
      const wanted = [...named, ...jobs.map((job) => wantedFor(job, stock))];
      if (!closed && cancellations === cancellationsBefore) downloads.add(wanted);
    },
    settled: downloads.settled,
    cancel,
    async remove(id) {
      await uninstall(entryOf(id), folder);
      await restock();
    },
    async close() {
      closed = true;
      clearTimeout(changeTimer);
      cancel();
      machine.close();
      await downloads.settled();
    },
  };
}
