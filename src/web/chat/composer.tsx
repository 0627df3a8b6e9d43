import "./composer.css";
import { ArrowUp, ImagePlus, Square, X } from "lucide-react";
import { createRef, useEffect, useRef } from "react";
import { useOnline } from "../api/connection.ts";
import { sendDraft, useDraft } from "../conversation/draft.ts";
import { choosePicture, PICTURE_TYPES } from "../conversation/picture.ts";
import { useServerState } from "../conversation/state.ts";
import { stopEverything } from "../conversation/stop.ts";
import { IconButton } from "../ui/icon-button.tsx";
import { submitOnEnter } from "../ui/keys.ts";
import { MicrophoneButton } from "./microphone-button.tsx";

const textArea = createRef<HTMLTextAreaElement>();

export const focusComposer = () => textArea.current?.focus();

function AttachedPicture() {
  const picture = useDraft((draft) => draft.picture);
  if (!picture) return null;
  return (
    <div className="composer-picture row">
      <img src={picture.dataUrl} alt="" />
      <div className="grow">
        <p className="truncated">{picture.name}</p>
        <p className="help">Goes with your next message, typed or spoken</p>
      </div>
      <IconButton icon={X} label="Remove picture" onClick={() => useDraft.setState({ picture: null })} />
    </div>
  );
}

function PictureButton() {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <IconButton icon={ImagePlus} label="Attach a picture" onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        accept={PICTURE_TYPES.join()}
        onChange={async ({ target }) => {
          if (target.files) await choosePicture(target.files);
          // Otherwise choosing the same file again would do nothing.
          target.value = "";
        }}
      />
    </>
  );
}

export function Composer() {
  const { text, picture } = useDraft();
  const busy = useServerState(({ activity }) => activity === "thinking" || activity === "speaking");
  const chatId = useServerState((state) => state.chat_id);
  const online = useOnline();
  const filled = text.trim() !== "" || picture !== null;

  useEffect(() => {
    // On a phone, focus would raise the keyboard over the welcome.
    if (chatId === null && !matchMedia("(pointer: coarse)").matches) focusComposer();
  }, [chatId]);

  return (
    <form
      className="composer"
      onSubmit={(event) => {
        event.preventDefault();
        sendDraft();
      }}
    >
      <AttachedPicture />
      <div className="composer-line">
        <PictureButton />
        <textarea
          ref={textArea}
          rows={1}
          dir="auto"
          aria-label="Message"
          placeholder="Message Pip"
          enterKeyHint="send"
          data-space-talks={text === "" || undefined}
          value={text}
          onChange={(event) => useDraft.setState({ text: event.target.value })}
          onKeyDown={submitOnEnter}
        />
        <MicrophoneButton />
        {busy && <IconButton icon={Square} label="Stop" className="composer-stop" onClick={stopEverything} />}
        {(filled || !busy) && (
          <IconButton
            icon={ArrowUp}
            label="Send"
            type="submit"
            className="primary"
            disabled={!filled || !online}
          />
        )}
      </div>
    </form>
  );
}
