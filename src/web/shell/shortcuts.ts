import { currentSetting } from "../api/settings.ts";
import { setTalkHeld } from "../audio/control.ts";
import { useMicrophone } from "../audio/microphone.ts";
import { stopEverything } from "../conversation/stop.ts";

const overlayIsOpen = () => document.querySelector("dialog[open], [role=menu]") !== null;

/** Escape stops Pip, and Space is push-to-talk wherever it has no other job. Returns the undo. */
export function listenForShortcuts(): () => void {
  const listening = new AbortController();
  const options = { signal: listening.signal };
  let tabbed = false;

  function spaceIsFree(target: EventTarget | null): boolean {
    if (!(target instanceof Element) || overlayIsOpen()) return false;
    if (target.matches("[data-space-talks]")) return true;
    if (target.matches("input, textarea, select")) return false;
    // A button reached by Tab expects Space to press it; one that was clicked merely kept the focus.
    return !(tabbed && target.matches("button, summary"));
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Tab") tabbed = true;
    if (event.defaultPrevented || event.isComposing) return;
    if (event.key === "Escape" && !overlayIsOpen()) stopEverything();
    if (event.key !== " " || currentSetting("handsfree_mode") !== "push_to_talk") return;
    if (event.ctrlKey || event.altKey || event.metaKey || !spaceIsFree(event.target)) return;
    event.preventDefault();
    if (!event.repeat) setTalkHeld(true);
  }

  function onKeyUp(event: KeyboardEvent) {
    if (event.key !== " " || !useMicrophone.getState().held) return;
    event.preventDefault();
    setTalkHeld(false);
  }

  function onPointerDown() {
    tabbed = false;
  }

  addEventListener("keydown", onKeyDown, options);
  addEventListener("keyup", onKeyUp, options);
  addEventListener("pointerdown", onPointerDown, options);
  // The key's release goes to whichever window took the focus.
  addEventListener("blur", () => setTalkHeld(false), options);
  return () => listening.abort();
}
