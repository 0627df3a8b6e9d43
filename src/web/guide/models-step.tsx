import { useQuery } from "@tanstack/react-query";
import { Cpu, Server } from "lucide-react";
import { modelsQuery } from "../api/queries.ts";
import { useSaveSettings, useSettingDescription } from "../api/settings.ts";
import { DownloadProgress } from "../models/download-progress.tsx";
import { DownloadProposed, ProposedSet } from "../models/proposed-set.tsx";
import { FixedNote } from "../settings/field.tsx";
import { SettingFields } from "../settings/setting-field.tsx";
import { ErrorText, Loaded } from "../ui/feedback.tsx";

export function ModelsStep() {
  const query = useQuery(modelsQuery);
  const provider = useSettingDescription("llm_provider");
  const model = useSettingDescription("llm_model");
  const save = useSaveSettings();
  const usesServer = provider?.value !== "embedded";

  function switchProvider() {
    // A model's name means nothing to the other provider.
    save.mutate({
      llm_provider: usesServer ? "embedded" : "custom",
      ...(!model?.fixed_by && { llm_model: "" }),
    });
  }

  return (
    <Loaded query={query} loading="Looking at this computer…">
      {(page) => (
        <>
          {usesServer && (
            <div className="card">
              <SettingFields keys={["custom_openai_base_url", "custom_openai_api_key", "llm_model"]} />
            </div>
          )}
          {page.downloading ? <DownloadProgress page={page} /> : <ProposedSet page={page} />}
          <div className="row wrap">
            <DownloadProposed page={page} />
            <button
              type="button"
              className="button"
              disabled={Boolean(provider?.fixed_by)}
              onClick={switchProvider}
            >
              {usesServer ? <Cpu /> : <Server />}
              {usesServer ? "Run it all on this computer" : "Use a local server or a key"}
            </button>
          </div>
          {provider && <FixedNote setting={provider} />}
          <ErrorText error={save.error} />
          {!page.downloading && page.downloads.some(({ phase }) => phase === "failed") && (
            <DownloadProgress page={page} />
          )}
          <p className="help">This computer: {page.hardware}</p>
        </>
      )}
    </Loaded>
  );
}
