import { useSyncExternalStore } from "react";

const VIEWS = ["chat", "games", "memory", "settings", "guide"] as const;
export type View = (typeof VIEWS)[number];

/** A tab; or a game and one of its playthroughs; or a chat and one of its messages. */
type Within = [section?: string, item?: string];

export const hrefOf = (view: View, ...within: Within) =>
  ["#", view, ...within.flatMap((part) => (part ? encodeURIComponent(part) : []))].join("/");

export function navigate(view: View, ...within: Within): void {
  location.hash = hrefOf(view, ...within);
}

function subscribe(listener: () => void) {
  addEventListener("hashchange", listener);
  return () => removeEventListener("hashchange", listener);
}

/** Unlike decodeURIComponent, this does not throw on an address that was cut short. */
const decode = (part: string) => new URLSearchParams(`part=${part}`).get("part") ?? "";

export function useRoute(): { view: View; section: string | undefined; item: string | undefined } {
  const hash = useSyncExternalStore(subscribe, () => location.hash);
  const [, name, section, item] = hash.split("/").map(decode);
  return { view: VIEWS.find((view) => view === name) ?? "chat", section, item };
}
