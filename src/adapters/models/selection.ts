import { Fault } from "../../core/fault.ts";
import type { JobListing, ModelJob, ModelListing } from "../../protocol/models.ts";
import { type CatalogueEntry, downloadBytes } from "./catalogue-entry.ts";
import { type Needs, needsInWords } from "./hardware.ts";
import { isNamed, type Stocked } from "./inventory.ts";
import { JOBS } from "./jobs.ts";

/** Everything that decides which model does one job. */
export interface Situation {
  job: ModelJob;
  pin: string;
  offered: CatalogueEntry[];
  stock: Stocked[];
  fits(needs: Needs): boolean;
}

const pinnedEntry = ({ offered, pin }: Situation) => offered.find(({ id }) => id === pin.toLowerCase());

/** Best first. A model too heavy for this machine comes after all that are not. */
export function ranked({ stock, fits }: Situation): Stocked[] {
  const tooHeavy = ({ entry }: Stocked) => Number(entry !== undefined && !fits(entry.needs));
  return stock.toSorted((a, b) => tooHeavy(a) - tooHeavy(b));
}

export function active(situation: Situation): Stocked | undefined {
  const { pin, stock } = situation;
  if (!pin) return ranked(situation)[0];
  const entry = pinnedEntry(situation);
  return stock.find((stocked) => (entry ? stocked.entry === entry : isNamed(stocked, pin)));
}

/** What to download for a job, and then what to fall back on. Empty when it is served already. */
export function candidates(situation: Situation): CatalogueEntry[] {
  const { pin, offered, fits } = situation;
  if (active(situation)) return [];
  if (pin) return offered.filter((entry) => entry === pinnedEntry(situation));
  const fitting = offered.filter(({ needs }) => fits(needs));
  return fitting.length > 0 ? fitting : offered.slice(-1);
}

export function missingModel(situation: Situation): Fault {
  const { job, pin } = situation;
  const label = JOBS[job].label.toLowerCase();
  const entry = pinnedEntry(situation);
  if (pin && !entry) {
    const advice = `There is no ${label} model "${pin}" on this computer. Choose one that "tagalong models" lists, or clear ${JOBS[job].setting.toUpperCase()}.`;
    return new Fault("missing", "unknown_model", advice);
  }
  const lack = entry ? `The chosen ${label} model, ${entry.name}, is not` : `No ${label} model is`;
  const server = job === "language" ? ", or choose a server in Settings" : "";
  const advice = `${lack} installed. Download it in Settings or with "tagalong models download"${server}.`;
  return new Fault("unavailable", `no_${job}_model`, advice);
}

function listings({ offered, stock, fits }: Situation): ModelListing[] {
  const own = stock
    .filter(({ entry }) => !entry)
    .map(({ model: { id, name } }) => {
      const unknown = { download_bytes: 0, licence: "Your own", needs: "Not known" };
      return { id, name, ...unknown, fits: true, installed: true, own: true };
    });
  const catalogued = offered.map((entry) => ({
    id: entry.id,
    name: entry.name,
    download_bytes: downloadBytes(entry),
    licence: entry.licence,
    needs: needsInWords(entry.needs),
    fits: fits(entry.needs),
    installed: stock.some((stocked) => stocked.entry === entry),
    own: false,
  }));
  return [...own, ...catalogued];
}

export function jobListing(situation: Situation, needed: boolean, refused: ReadonlySet<string>): JobListing {
  const { job } = situation;
  const wanted = needed ? candidates(situation) : [];
  // What the hub refused is proposed again only when Tagalong cannot do without it.
  const proposed = wanted.find(({ id }) => !refused.has(id)) ?? (JOBS[job].optional ? undefined : wanted[0]);
  return {
    job,
    ...JOBS[job],
    needed,
    active: active(situation)?.model.id ?? null,
    proposed: proposed?.id ?? null,
    models: listings(situation),
  };
}
