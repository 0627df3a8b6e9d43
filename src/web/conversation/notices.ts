import { create } from "zustand";

export interface Notice {
  detail: string;
  severity: "error" | "notice";
}

const MOST_SHOWN = 3;

export const useNotices = create<{ notices: Notice[] }>(() => ({ notices: [] }));

const keep = (wanted: (notice: Notice) => boolean) =>
  useNotices.setState(({ notices }) => ({ notices: notices.filter(wanted) }));

export const dismissNotice = (detail: string) => keep((notice) => notice.detail !== detail);

/** Errors stay until the player moves on: the window is often hidden when one arrives. */
export const dismissErrors = () => keep((notice) => notice.severity !== "error");

export function notify(detail: string, severity: Notice["severity"] = "error"): void {
  dismissNotice(detail);
  useNotices.setState(({ notices }) => ({ notices: [...notices, { detail, severity }].slice(-MOST_SHOWN) }));
}

export const notifyError = (error: Error) => notify(error.message);
