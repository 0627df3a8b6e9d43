import { useMutation } from "@tanstack/react-query";
import type { DownloadRequest, ModelsPage } from "../../protocol/models.ts";
import { request } from "../api/http.ts";
import { refresh } from "../api/queries.ts";
import { dismissErrors, notifyError } from "../conversation/notices.ts";

export const useModelAction = <Input = void>(act: (input: Input) => Promise<unknown>) =>
  useMutation({ mutationFn: act, onSuccess: () => refresh("models"), onError: notifyError });

export const useDownload = () =>
  useModelAction((wanted: DownloadRequest) => {
    // An error about a missing model would otherwise outlive the download that mends it.
    dismissErrors();
    return request("POST", "/api/models/download", wanted);
  });

/** The jobs that Pip cannot do until a model is there. */
export const missingJobs = (page: ModelsPage) =>
  page.jobs.filter((job) => job.needed && !job.optional && job.active === null);
