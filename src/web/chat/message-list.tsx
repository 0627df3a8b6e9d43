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
function useFollowEnd(atFirst: boolean, endIsDrawn: boolean) {
  const scroller = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const lastTop = useRef(0);
  const [following, setFollowing] = useState(atFirst);

  useEffect(() => {
    const [outer, inner] = [scroller.current, content.current];
    if (!following || !outer || !inner) return;
    const observer = new ResizeObserver(() => outer.scrollTo({ top: outer.scrollHeight }));
    observer.observe(outer);
    observer.observe(inner);
    return () => observer.disconnect();
  }, [following]);

  // A chat too short to scroll is at its end, wherever it was opened.
  useEffect(() => {
    const outer = scroller.current;
    if (endIsDrawn && outer && outer.scrollHeight <= outer.clientHeight) setFollowing(true);
  }, [endIsDrawn]);

  function onScroll({
    currentTarget: { scrollTop, scrollHeight, clientHeight },
  }: {
    currentTarget: Element;
  }) {
    if (endIsDrawn && scrollHeight - scrollTop - clientHeight < NEAR_END_PX) setFollowing(true);
    else if (scrollTop < lastTop.current) setFollowing(false);
    lastTop.current = scrollTop;
  }

  return { scroller, content, following, setFollowing, onScroll };
}

/** `soughtId` opens the chat at that message instead of at its end. */
export function MessageList({ messages, soughtId }: { messages: Message[]; soughtId: string | undefined }) {
  const [shown, setShown] = useState(PAGE_SIZE);
  const [until, setUntil] = useState(() => {
    const end = messages.findIndex(({ id }) => id === soughtId) + PAGE_SIZE / 2;
    return soughtId && end < messages.length ? end : undefined;
  });
  const { scroller, content, following, setFollowing, onScroll } = useFollowEnd(
    !soughtId,
    until === undefined,
  );
  const drawn = messages.slice(0, until);
  const playerName = usePlayerName();
  const { streams, tools } = useLiveMessages();
  // Pip may say "one moment" before any of the reply is written.
  const busy = useServerState(({ activity }) => activity === "thinking" || activity === "speaking");
  const writing = Object.keys(streams).length > 0;
  const lastQuestion = messages.findLast((message) => message.role === "user")?.id;
  const [followedQuestion, setFollowedQuestion] = useState(lastQuestion);

  function goToLatest() {
    setUntil(undefined);
    setFollowing(true);
  }

  if (lastQuestion !== followedQuestion) {
    setFollowedQuestion(lastQuestion);
    goToLatest();
  }

  function showLater() {
    const end = Math.min(drawn.length + PAGE_SIZE, messages.length);
    setShown(shown + end - drawn.length);
    setUntil(end < messages.length ? end : undefined);
  }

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
          {drawn.length > shown && (
            <button type="button" className="button small quiet" onClick={showEarlier}>
              Show earlier messages
            </button>
          )}
          {drawn.slice(-shown).map((message) => (
            <MessageRow
              key={message.id}
              message={message}
              playerName={playerName}
              sought={message.id === soughtId}
              liveTools={Object.hasOwn(streams, message.id) ? tools : undefined}
            />
          ))}
          {until !== undefined && (
            <button type="button" className="button small quiet" onClick={showLater}>
              Show later messages
            </button>
          )}
          {busy && !writing && messages.at(-1)?.role === "user" && <PendingReply tools={tools} />}
        </div>
      </div>
      {!following && <IconButton icon={ArrowDown} label="Go to the latest message" onClick={goToLatest} />}
    </div>
  );
}
