import { useQuery } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { sizeInWords } from "../../protocol/sizes.ts";
import { modelsQuery } from "../api/queries.ts";
import { missingJobs, useDownload } from "../models/download.ts";
import { hrefOf } from "../route.ts";
import { Banner } from "../ui/feedback.tsx";

const LIST = new Intl.ListFormat("en-GB");
const ABILITY = {
  language: "answer",
  transcription: "hear you",
  synthesis: "speak",
  turn: "tell when you have finished",
  embedding: "search by meaning",
};

export function ModelBanner() {
  const { data: page } = useQuery(modelsQuery);
  const download = useDownload();
  const missing = page ? missingJobs(page) : [];
  if (!page || missing.length === 0) return null;

  const current = page.downloads.find(({ phase }) => phase === "downloading" || phase === "preparing");
  const failed = page.downloads.some(({ phase }) => phase === "failed");
  const details = (
    <a className="button small" href={hrefOf("settings", "models")}>
      Details
    </a>
  );
  if (page.downloading)
    return (
      <Banner icon={Download} actions={details}>
        Getting {current?.name ?? "models"}…
        {current?.phase === "downloading" &&
          ` ${sizeInWords(current.done_bytes)} of ${sizeInWords(current.total_bytes)}`}
      </Banner>
    );

  const offers = (
    <>
      {failed && details}
      <a className="button small" href={hrefOf("settings", "model")}>
        Use a server or key
      </a>
      <button type="button" className="button small primary" onClick={() => download.mutate({})}>
        Download {sizeInWords(page.proposed_bytes)}
      </button>
    </>
  );
  return (
    <Banner actions={offers}>
      {failed && "A download failed. "}
      Pip needs {missing.length > 1 ? "models" : "a model"} to{" "}
      {LIST.format(missing.map(({ job }) => ABILITY[job]))}.
    </Banner>
  );
}
