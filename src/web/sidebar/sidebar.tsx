import "./sidebar.css";
import { useQuery } from "@tanstack/react-query";
import { Brain, Gamepad2, MessageSquare, Search, Settings, SquarePen, X } from "lucide-react";
import { useDeferredValue, useState } from "react";
import { useOnline } from "../api/connection.ts";
import { chatListQuery } from "../api/queries.ts";
import { selectChat, useServerState } from "../conversation/state.ts";
import { hrefOf, navigate, useRoute } from "../route.ts";
import { Empty, Loaded } from "../ui/feedback.tsx";
import { IconButton } from "../ui/icon-button.tsx";
import { Logo } from "../ui/logo.tsx";
import { Paged } from "../ui/paged.tsx";
import { ChatItem } from "./chat-item.tsx";

const PAGE_SIZE = 100;
const LINKS = [
  { view: "chat", label: "Chat", icon: MessageSquare },
  { view: "games", label: "Games", icon: Gamepad2 },
  { view: "memory", label: "Memory", icon: Brain },
  { view: "settings", label: "Settings", icon: Settings },
] as const;

function ChatList({ search, onOpen }: { search: string; onOpen: (chatId: string) => void }) {
  const query = useQuery(chatListQuery(search));
  const activeId = useServerState((state) => state.chat_id);
  const empty = search ? (
    <Empty icon={Search} title="Nothing found">
      No chat has those words.
    </Empty>
  ) : (
    <Empty icon={MessageSquare} title="No chats yet">
      They appear here as you talk.
    </Empty>
  );
  return (
    <Loaded query={query}>
      {({ chats }) =>
        chats.length === 0 ? (
          empty
        ) : (
          <Paged items={chats} size={PAGE_SIZE} more="Show older chats">
            {(shown) => (
              <ul className="chat-list" aria-label="Chats">
                {shown.map((chat) => (
                  <ChatItem key={chat.id} chat={chat} active={chat.id === activeId} onOpen={onOpen} />
                ))}
              </ul>
            )}
          </Paged>
        )
      }
    </Loaded>
  );
}

/** `onLeave` closes the drawer that holds it on a narrow screen. */
export function Sidebar({ onLeave }: { onLeave?: () => void }) {
  const [search, setSearch] = useState("");
  const deferredSearch = useDeferredValue(search.trim());
  const online = useOnline();
  const route = useRoute();

  function openChat(chatId: string | null) {
    selectChat(chatId);
    navigate("chat");
    onLeave?.();
  }

  return (
    <nav className="sidebar" aria-label="Main">
      <div className="sidebar-head">
        <Logo />
        {onLeave && <IconButton icon={X} label="Close menu" onClick={onLeave} />}
      </div>
      <button type="button" className="button" disabled={!online} onClick={() => openChat(null)}>
        <SquarePen /> New chat
      </button>
      <label className="sidebar-search">
        <Search />
        <input
          className="input"
          type="search"
          aria-label="Search chats"
          placeholder="Search chats"
          maxLength={200}
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
      </label>
      <div className="sidebar-chats">
        <ChatList search={deferredSearch} onOpen={openChat} />
      </div>
      <div className="sidebar-links">
        {LINKS.map(({ view, label, icon: Icon }) => (
          <a key={view} href={hrefOf(view)} aria-current={view === route.view && "page"} onClick={onLeave}>
            <Icon /> {label}
          </a>
        ))}
      </div>
    </nav>
  );
}
