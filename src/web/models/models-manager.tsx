import { useQuery } from "@tanstack/react-query";
import { Download, Trash2 } from "lucide-react";
import { useState } from "react";
import type { JobListing, ModelListing } from "../../protocol/models.ts";
import { sizeInWords } from "../../protocol/sizes.ts";
import { path, request } from "../api/http.ts";
import { modelsQuery } from "../api/queries.ts";
import { useSaveSettings, useSettingDescription } from "../api/settings.ts";
import { Field } from "../settings/field.tsx";
import { Confirm } from "../ui/dialog.tsx";
import { Loaded } from "../ui/feedback.tsx";
import { IconButton } from "../ui/icon-button.tsx";
import { useDownload, useModelAction } from "./download.ts";
import { DownloadProgress } from "./download-progress.tsx";
import { DownloadProposed } from "./proposed-set.tsx";

function Model({ model, active, busy }: { model: ModelListing; active: boolean; busy: boolean }) {
  const [confirming, setConfirming] = useState(false);
  const download = useDownload();
  const remove = useModelAction(() => request("DELETE", path`/api/models/installed/${model.id}`));
  const about = model.own
    ? ["From your own folder"]
    : [sizeInWords(model.download_bytes), model.licence, model.needs];
  return (
    <div className="row">
      <div className="grow">
        <p className="row wrap">
          {model.name}
          {model.installed && (
            <span className={`badge ${active ? "good" : ""}`}>{active ? "In use" : "Installed"}</span>
          )}
          {!model.fits && <span className="badge">Too heavy for this computer</span>}
        </p>
        <p className="help">{about.filter(Boolean).join(" · ")}</p>
      </div>
      {!model.installed && (
        <IconButton
          icon={Download}
          label={`Download ${model.name}`}
          disabled={busy}
          onClick={() => download.mutate({ ids: [model.id] })}
        />
      )}
      {model.installed && !model.own && (
        <IconButton icon={Trash2} label={`Remove ${model.name}`} onClick={() => setConfirming(true)} />
      )}
      {confirming && (
        <Confirm
          title={`Remove ${model.name}?`}
          action="Remove"
          onConfirm={remove.mutate}
          onClose={() => setConfirming(false)}
        >
          Its files are deleted from this computer. You can download it again.
        </Confirm>
      )}
    </div>
  );
}

function ModelChoice({ job }: { job: JobListing }) {
  const setting = useSettingDescription(job.setting);
  const save = useSaveSettings();
  const pinned = String(setting?.value ?? "");
  const installed = job.models.filter((model) => model.installed);
  return (
    <Field
      label={job.label}
      help={job.optional ? "Pip also works without one." : undefined}
      setting={setting}
      error={save.error}
    >
      {(field) => (
        <select
          {...field}
          className="input"
          value={pinned}
          onChange={(event) => save.mutate({ [job.setting]: event.target.value })}
        >
          <option value="">{installed.length > 0 ? "The best one installed" : "None installed"}</option>
          {pinned !== "" && !installed.some(({ id }) => id === pinned) && <option>{pinned}</option>}
          {installed.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function ModelsManager() {
  const query = useQuery(modelsQuery);
  return (
    <Loaded query={query} loading="Looking at this computer…">
      {(page) => (
        <>
          <div className="row wrap">
            <p className="help grow">
              {page.hardware}
              <br />
              Kept in <code>{page.folder}</code>
            </p>
            <DownloadProposed page={page} />
          </div>
          <DownloadProgress page={page} />
          {page.jobs.map((job) => (
            <section key={job.job} className="card titled" aria-label={`${job.label} models`}>
              {job.needed ? (
                <ModelChoice job={job} />
              ) : (
                <div>
                  <h2>{job.label}</h2>
                  <p className="help">Not used with the providers that you have chosen.</p>
                </div>
              )}
              {job.models.map((model) => (
                <Model
                  key={model.id}
                  model={model}
                  active={job.needed && model.id === job.active}
                  busy={page.downloading}
                />
              ))}
            </section>
          ))}
        </>
      )}
    </Loaded>
  );
}
