import { Check, Download } from "lucide-react";
import type { JobListing, ModelsPage } from "../../protocol/models.ts";
import { sizeInWords } from "../../protocol/sizes.ts";
import { useDownload } from "./download.ts";

function whyNone({ models, optional }: JobListing): string {
  const reason = models.some(({ fits }) => fits)
    ? "Could not be downloaded."
    : "No model fits this computer.";
  return optional ? `${reason} Pip works without one.` : reason;
}

function Job({ job }: { job: JobListing }) {
  const model = job.models.find(({ id }) => id === (job.active ?? job.proposed));
  return (
    <li className="row">
      <div className="grow">
        <p>{job.label}</p>
        <p className="help">{model ? `${model.name} · ${model.licence}` : (job.active ?? whyNone(job))}</p>
      </div>
      {job.active ? (
        <span className="badge good">
          <Check /> Ready
        </span>
      ) : (
        model && <span className="help">{sizeInWords(model.download_bytes)}</span>
      )}
    </li>
  );
}

export function DownloadProposed({ page }: { page: ModelsPage }) {
  const download = useDownload();
  if (page.downloading || !page.jobs.some((job) => job.proposed)) return null;
  return (
    <button
      type="button"
      className="button primary"
      disabled={download.isPending}
      onClick={() => download.mutate({})}
    >
      <Download /> Download {sizeInWords(page.proposed_bytes)}
    </button>
  );
}

export function ProposedSet({ page }: { page: ModelsPage }) {
  return (
    <ul className="card" aria-label="Proposed models">
      {page.jobs.map((job) => job.needed && <Job key={job.job} job={job} />)}
    </ul>
  );
}
