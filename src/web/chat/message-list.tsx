import "./message-list.css";
import { ArrowDown } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import type { Message } from "../../protocol/chats.ts";
import { usePlayerName } from "../api/settings.ts";
import { useLiveMessages } from "../conversation/messages.ts";
import { useServerState } from "../conversation/state.ts";
import { IconButton } from "../ui/icon-button.tsx";
import { MessageRow, PendingReply } from "./message-row.tsx";

/** Only the end of a long chat is drawn, until the player asks for more. */
const PAGE_SIZE = 60;
const NEAR_END_PX = 48;

/** Follows the end as content grows, unless the player has scrolled up. */
function useFollowEnd() {
  const scroller = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const lastTop = useRef(0);
  const [following, setFollowing] = useState(true);

  useEffect(() => {
    const [outer, inner] = [scroller.current, content.current];
    if (!following || !outer || !inner) return;
    const observer = new ResizeObserver(() => outer.scrollTo({ top: outer.scrollHeight }));
    observer.observe(outer);
    observer.observe(inner);
    return () => observer.disconnect();
  }, [following]);

  function onScroll({
    currentTarget: { scrollTop, scrollHeight, clientHeight },
  }: {
    currentTarget: Element;
  }) {
    if (scrollHeight - scrollTop - clientHeight < NEAR_END_PX) setFollowing(true);
    else if (scrollTop < lastTop.current) setFollowing(false);
    lastTop.current = scrollTop;
  }

  return { scroller, content, following, setFollowing, onScroll };
}

export function MessageList({ messages }: { messages: Message[] }) {
  const { scroller, content, following, setFollowing, onScroll } = useFollowEnd();
  const [shown, setShown] = useState(PAGE_SIZE);
  const playerName = usePlayerName();
  const { streams, tools } = useLiveMessages();
  // Pip may say "one moment" before any of the reply is written.
  const busy = useServerState(({ activity }) => activity === "thinking" || activity === "speaking");
  const writing = Object.keys(streams).length > 0;
  const lastQuestion = messages.findLast((message) => message.role === "user")?.id;

  useEffect(() => {
    if (lastQuestion) setFollowing(true);
  }, [lastQuestion, setFollowing]);

  function showEarlier() {
    setFollowing(false);
    // Browsers hold the reader's place as content is added above, except at the very top.
    scroller.current?.scrollBy({ top: 1 });
    setShown(shown + PAGE_SIZE);
  }

  return (
    <div className="messages">
      <div
        ref={scroller}
        className="page"
        role="log"
        aria-label="Messages"
        aria-busy={writing}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
        tabIndex={0}
        onScroll={onScroll}
      >
        <div ref={content} className="stack">
          {messages.length > shown && (
            <button type="button" className="button small quiet" onClick={showEarlier}>
              Show earlier messages
            </button>
          )}
          {messages.slice(-shown).map((message) => (
            <MessageRow
              key={message.id}
              message={message}
              playerName={playerName}
              liveTools={Object.hasOwn(streams, message.id) ? tools : undefined}
            />
          ))}
          {busy && !writing && messages.at(-1)?.role === "user" && <PendingReply tools={tools} />}
        </div>
      </div>
      {!following && (
        <IconButton icon={ArrowDown} label="Go to the latest message" onClick={() => setFollowing(true)} />
      )}
    </div>
  );
}
