import type { KeyboardEvent } from "react";

/** Enter submits a text area's form, unless it is breaking a line or accepting an input method's word. */
export function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}
