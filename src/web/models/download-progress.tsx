import { sizeInWords } from "../../protocol/sizes.ts";
import "./download-progress.css";
import type { DownloadItem, ModelsPage } from "../../protocol/models.ts";
import { request } from "../api/http.ts";
import { useModelAction } from "./download.ts";

const PHASES: Record<Exclude<DownloadItem["phase"], "downloading">, string> = {
  waiting: "Waiting",
  preparing: "Preparing…",
  done: "Done",
  failed: "Not available",
  cancelled: "Cancelled",
};

function Item({ item: { name, phase, done_bytes, total_bytes, detail } }: { item: DownloadItem }) {
  return (
    <div className="download stack tight">
      <p className="row">
        <span className="grow">{name}</span>
        <span className={`help ${phase === "done" ? "is-good" : phase === "failed" ? "is-bad" : ""}`}>
          {phase === "downloading"
            ? `${sizeInWords(done_bytes)} of ${sizeInWords(total_bytes)}`
            : PHASES[phase]}
        </span>
      </p>
      {(phase === "downloading" || phase === "preparing") && (
        <progress aria-label={name} value={done_bytes} max={total_bytes || 1} />
      )}
      {detail && <p className="help">{detail}</p>}
    </div>
  );
}

/** The download under way, or what became of the last one. */
export function DownloadProgress({ page }: { page: ModelsPage }) {
  const cancel = useModelAction(() => request("DELETE", "/api/models/download"));
  if (page.downloads.length === 0) return null;
  return (
    <section className="card" aria-label="Downloads">
      <div className="row">
        <h2 className="grow">{page.downloading ? "Downloading" : "Last download"}</h2>
        {page.downloading && (
          <button type="button" className="button small" onClick={() => cancel.mutate()}>
            Cancel download
          </button>
        )}
      </div>
      {page.downloads.map((item) => (
        <Item key={item.id} item={item} />
      ))}
    </section>
  );
}
