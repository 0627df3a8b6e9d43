import "./chat-view.css";
import { useChatMessages } from "../conversation/messages.ts";
import { useServerState } from "../conversation/state.ts";
import { GameBar } from "../games/game-bar.tsx";
import { useRoute } from "../route.ts";
import { Loading, QueryError } from "../ui/feedback.tsx";
import { Composer } from "./composer.tsx";
import { MessageList } from "./message-list.tsx";
import { ModelBanner } from "./model-banner.tsx";
import { PictureDrop } from "./picture-drop.tsx";
import { Welcome } from "./welcome.tsx";

function Conversation() {
  const chatId = useServerState((state) => state.chat_id);
  const { query, messages } = useChatMessages(chatId);
  const { section, item } = useRoute();
  const soughtId = section === chatId && messages.some(({ id }) => id === item) ? item : undefined;
  if (query.isLoadingError)
    return (
      <div className="page">
        <QueryError query={query} />
      </div>
    );
  if (messages.length > 0)
    return <MessageList key={`${chatId} ${soughtId}`} messages={messages} soughtId={soughtId} />;
  return <div className="page chat-blank">{query.isLoading ? <Loading /> : <Welcome />}</div>;
}

export function ChatView() {
  return (
    <>
      <h1 className="visually-hidden">Chat with Pip</h1>
      <GameBar />
      <Conversation />
      <div className="chat-foot stack tight">
        <ModelBanner />
        <Composer />
      </div>
      <PictureDrop />
    </>
  );
}
