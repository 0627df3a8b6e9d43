import { asFault } from "../../core/fault.ts";
import type { DownloadItem } from "../../protocol/models.ts";
import { sizeInWords } from "../../protocol/sizes.ts";
import { type CatalogueEntry, downloadBytes } from "./catalogue-entry.ts";
import { NOT_ON_HUB } from "./hub.ts";
import type { Installation } from "./install.ts";
import { JOBS } from "./jobs.ts";

/** Models to try in turn, until one is installed. */
export type Candidates = CatalogueEntry[];

interface Task {
  entry: CatalogueEntry;
  fallbacks: Candidates;
  item: DownloadItem;
  cancelled: AbortController;
  started: boolean;
}

interface DownloadOptions {
  install(installation: Pick<Installation, "entry" | "signal" | "report">): Promise<void>;
  onChange(): void;
}

const isOpen = ({ item }: Task) => ["waiting", "downloading", "preparing"].includes(item.phase);

function taskFor(entry: CatalogueEntry, fallbacks: Candidates): Task {
  const { id, name, job } = entry;
  const total_bytes = downloadBytes(entry);
  const item: DownloadItem = { id, name, job, phase: "waiting", done_bytes: 0, total_bytes };
  return { entry, fallbacks, item, cancelled: new AbortController(), started: false };
}

function whatFollows(failed: CatalogueEntry, next: CatalogueEntry | undefined): string {
  if (next) return `Taking ${next.name} (${sizeInWords(downloadBytes(next))}) instead.`;
  if (JOBS[failed.job].optional) return "Tagalong works without it.";
  return "Another model, or one of your own, can be chosen in Settings.";
}

/** Installs one model at a time, so that each is usable as early as it can be. */
export function createDownloads({ install, onChange }: DownloadOptions) {
  let tasks: Task[] = [];
  let draining: Promise<void> | undefined;
  const refused = new Set<string>();

  async function run(task: Task): Promise<void> {
    const { entry, item } = task;
    const { signal } = task.cancelled;
    task.started = true;
    const report = (progress: Partial<DownloadItem>) => {
      if (signal.aborted) return;
      Object.assign(item, { detail: undefined }, progress);
      onChange();
    };
    try {
      await install({ entry, signal, report });
      refused.delete(entry.id);
      report({ phase: "done", done_bytes: item.total_bytes });
    } catch (error) {
      if (signal.aborted) return;
      const { code, message } = asFault(error);
      if (code === NOT_ON_HUB) refused.add(entry.id);
      const [next, ...rest] = task.fallbacks;
      if (next) tasks.splice(tasks.indexOf(task) + 1, 0, taskFor(next, rest));
      report({ phase: "failed", detail: `${message} ${whatFollows(entry, next)}` });
    }
  }

  const nextTask = () => tasks.find((task) => isOpen(task) && !task.started);

  async function drain(first: Task): Promise<void> {
    for (let task: Task | undefined = first; task; task = nextTask()) await run(task);
    draining = undefined;
    onChange();
  }

  return {
    /** The ids that the hub has turned down since start-up. */
    refused: refused as ReadonlySet<string>,
    items: (): DownloadItem[] => tasks.map(({ item }) => ({ ...item })),
    busy: (): boolean => tasks.some(isOpen),
    add(wanted: Candidates[]): void {
      if (!tasks.some(isOpen)) tasks = [];
      for (const [entry, ...fallbacks] of wanted) {
        const underWay = tasks.filter(isOpen).map((task) => task.entry);
        if (!entry || [entry, ...fallbacks].some((candidate) => underWay.includes(candidate))) continue;
        tasks = [...tasks.filter((task) => task.entry !== entry), taskFor(entry, fallbacks)];
      }
      const first = nextTask();
      if (first) draining ??= drain(first);
      onChange();
    },
    cancel(): void {
      for (const { item, cancelled } of tasks.filter(isOpen)) {
        Object.assign(item, { phase: "cancelled", detail: undefined });
        cancelled.abort();
      }
      onChange();
    },
    async settled(): Promise<void> {
      await draining;
    },
  };
}
