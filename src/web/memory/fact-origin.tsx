import { useQuery } from "@tanstack/react-query";
import { MessageSquare } from "lucide-react";
import type { Fact, FactOrigin, FactSource } from "../../protocol/memory.ts";
import { originQuery } from "../api/memory.ts";
import { selectChat } from "../conversation/state.ts";
import { formatMoment } from "../format.ts";
import { hrefOf } from "../route.ts";
import { Dialog } from "../ui/dialog.tsx";
import { Loaded } from "../ui/feedback.tsx";

const SOURCES: Record<FactSource, string> = {
  conversation: "It was saved as you talked",
  extraction: "Pip picked it up from what you said",
  app: "You added it yourself",
  import: "It came from an imported file",
};

function Origin({ origin }: { origin: FactOrigin }) {
  const { source, event_at, words, chat_id, message_id, earlier } = origin;
  return (
    <>
      <section className="stack tight">
        <h3>
          {SOURCES[source]} · {formatMoment(event_at)}
        </h3>
        {words && <blockquote dir="auto">{words}</blockquote>}
        {chat_id && message_id ? (
          <a
            className="button small"
            href={hrefOf("chat", chat_id, message_id)}
            onClick={() => selectChat(chat_id)}
          >
            <MessageSquare /> Show in the chat
          </a>
        ) : (
          (source === "conversation" || source === "extraction") && (
            <p className="help">No chat holds that message.</p>
          )
        )}
      </section>
      {earlier.length > 0 && (
        <section className="stack tight">
          <h3>It replaced</h3>
          <ul className="stack tight">
            {earlier.map(({ content, event_at }) => (
              <li key={event_at + content}>
                <bdi>{content}</bdi> <span className="help">· {formatMoment(event_at)}</span>
              </li>
            ))}
          </ul>
        </section>
      )}
    </>
  );
}

export function FactOriginDialog({ fact, onClose }: { fact: Fact; onClose: () => void }) {
  const query = useQuery(originQuery(fact));
  return (
    <Dialog label="Why Pip knows this" onClose={onClose}>
      <h2>Why Pip knows this</h2>
      <div className="stack fact-origin">
        <p dir="auto">{fact.content}</p>
        <Loaded query={query}>{(origin) => <Origin origin={origin} />}</Loaded>
      </div>
      <footer>
        <button type="button" className="button" onClick={onClose}>
          Close
        </button>
      </footer>
    </Dialog>
  );
}
