import "./message-row.css";
import { Scissors } from "lucide-react";
import { memo, type ReactNode, useState } from "react";
import type { Message } from "../../protocol/chats.ts";
import { path } from "../api/http.ts";
import { formatMoment } from "../format.ts";
import { Dialog } from "../ui/dialog.tsx";
import face from "../ui/face.svg";
import { Markdown } from "./markdown.tsx";
import { ToolChips } from "./tool-chips.tsx";
import { VoiceMessage } from "./voice-message.tsx";
import { Waterfall } from "./waterfall.tsx";

function Picture({ imageId }: { imageId: string }) {
  const [enlarged, setEnlarged] = useState(false);
  const picture = <img src={path`/api/pictures/${imageId}`} alt="What you showed Pip" />;
  return (
    <>
      <button type="button" className="message-picture" title="Enlarge" onClick={() => setEnlarged(true)}>
        {picture}
      </button>
      {enlarged && (
        <Dialog label="Picture" className="lightbox" onClose={() => setEnlarged(false)}>
          <button type="button" title="Close" onClick={() => setEnlarged(false)}>
            {picture}
          </button>
        </Dialog>
      )}
    </>
  );
}

function Reply({ time, children }: { time?: string; children: ReactNode }) {
  return (
    <article className="reply" aria-label="Pip">
      <img src={face} alt="" />
      <div className="stack tight">
        <p className="reply-name">Pip {time && <time dateTime={time}>{formatMoment(time)}</time>}</p>
        {children}
      </div>
    </article>
  );
}

const named = (names: string[]) => names.map((name) => ({ name, args: {} }));

export function PendingReply({ tools }: { tools: string[] }) {
  return (
    <Reply>
      <ToolChips tools={named(tools)} />
      <p className="reply-pending">Thinking…</p>
    </Reply>
  );
}

interface Props {
  message: Message;
  playerName: string | undefined;
  /** Present while this reply is being written. */
  liveTools?: string[];
  /** A link led to this message. */
  sought?: boolean;
}

function reveal(message: HTMLElement | null): void {
  message?.scrollIntoView({ block: "center" });
  message?.focus({ preventScroll: true });
}

const SOUGHT = { ref: reveal, tabIndex: -1, "aria-current": true };

export const MessageRow = memo(function MessageRow({ message, playerName, liveTools, sought }: Props) {
  const { role, content, ts, audioId, imageId, tools, timings, interrupted } = message;
  if (role === "system") return <p className="help">{content}</p>;
  if (role === "user")
    return (
      <>
        <article className="question" aria-label="You" {...(sought && SOUGHT)}>
          {playerName && <p className="question-name">{playerName}</p>}
          {imageId && <Picture imageId={imageId} />}
          {(content || audioId) && (
            <div className="question-bubble" title={ts ? formatMoment(ts) : undefined}>
              <p dir="auto">{content}</p>
              {audioId && <VoiceMessage audioId={audioId} />}
            </div>
          )}
        </article>
        {/* A turn of which nothing was heard has no reply, and keeps its tools with the question. */}
        {tools && (
          <Reply>
            <ToolChips tools={tools} />
          </Reply>
        )}
      </>
    );
  return (
    <Reply time={ts ?? undefined}>
      <ToolChips tools={tools ?? named(liveTools ?? [])} />
      <Markdown text={content} />
      {audioId && <VoiceMessage audioId={audioId} />}
      {interrupted && (
        <span className="badge">
          <Scissors /> Interrupted
        </span>
      )}
      {timings && <Waterfall timings={timings} />}
    </Reply>
  );
});
