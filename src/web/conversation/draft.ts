import { create } from "zustand";
import { send } from "../api/socket.ts";
import { INPUT_LIMITS } from "../limits.ts";
import { dismissErrors, notify } from "./notices.ts";

export interface Picture {
  name: string;
  dataUrl: string;
}

interface Draft {
  text: string;
  picture: Picture | null;
}

export const useDraft = create<Draft>(() => ({ text: "", picture: null }));

/** What was sent but is not yet known to have been taken. */
let unconfirmed: Draft | undefined;

/** False, with the reason shown, when it could not be sent. */
export function say({ text, picture }: Draft): boolean {
  dismissErrors();
  if (text.length > INPUT_LIMITS.messageChars) {
    const limit = INPUT_LIMITS.messageChars.toLocaleString("en");
    notify(`That message is longer than ${limit} characters. Shorten it, or send it in parts.`);
    return false;
  }
  if (!send({ type: "say", text, image: picture?.dataUrl })) {
    notify("Tagalong is not connected, so that was not sent. Send it again once it is back.", "notice");
    return false;
  }
  unconfirmed = { text, picture };
  return true;
}

export function sendDraft(): void {
  const { text, picture } = useDraft.getState();
  if (!text.trim() && !picture) return;
  if (say({ text: text.trim(), picture })) useDraft.setState({ text: "", picture: null });
}

export function confirmSent(): void {
  unconfirmed = undefined;
}

/** Puts a failed message back in the box, ahead of anything typed since. */
export function restoreUnconfirmed(): void {
  if (!unconfirmed) return;
  const { text, picture } = useDraft.getState();
  useDraft.setState({
    text: [unconfirmed.text, text].filter(Boolean).join("\n"),
    picture: picture ?? unconfirmed.picture,
  });
  unconfirmed = undefined;
}
