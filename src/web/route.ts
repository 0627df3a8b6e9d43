import { useSyncExternalStore } from "react";

export type View = "chat" | "memory" | "settings" | "guide";

export const hrefOf = (view: View, section?: string) => `#/${view}${section ? `/${section}` : ""}`;

export function navigate(view: View, section?: string): void {
  location.hash = hrefOf(view, section);
}

function subscribe(listener: () => void) {
  addEventListener("hashchange", listener);
  return () => removeEventListener("hashchange", listener);
}

export function useRoute(): { view: View; section: string | undefined } {
  const [, name, section] = useSyncExternalStore(subscribe, () => location.hash).split("/");
  return { view: name === "memory" || name === "settings" || name === "guide" ? name : "chat", section };
}
