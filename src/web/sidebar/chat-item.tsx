import "./chat-item.css";
import { useMutation } from "@tanstack/react-query";
import { Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import type { ChatSummary } from "../../protocol/chats.ts";
import { path, request } from "../api/http.ts";
import { refresh } from "../api/queries.ts";
import { PlainText } from "../chat/markdown.tsx";
import { notifyError } from "../conversation/notices.ts";
import { formatMoment } from "../format.ts";
import { INPUT_LIMITS } from "../limits.ts";
import { Confirm } from "../ui/dialog.tsx";
import { FormDialog } from "../ui/form-dialog.tsx";
import { IconButton } from "../ui/icon-button.tsx";

function Rename({ chat, onClose }: { chat: ChatSummary; onClose: () => void }) {
  const [title, setTitle] = useState(chat.title);
  const rename = () => request("PATCH", path`/api/chats/${chat.id}`, { title }).then(() => refresh("chats"));
  return (
    <FormDialog
      title="Rename chat"
      action="Rename"
      ready={title.trim() !== ""}
      onSubmit={rename}
      onClose={onClose}
    >
      <input
        className="input"
        aria-label="Title"
        maxLength={INPUT_LIMITS.titleChars}
        value={title}
        onFocus={(event) => event.target.select()}
        onChange={(event) => setTitle(event.target.value)}
      />
    </FormDialog>
  );
}

interface Props {
  chat: ChatSummary;
  active: boolean;
  onOpen: (chatId: string) => void;
}

export function ChatItem({ chat, active, onOpen }: Props) {
  const [dialog, setDialog] = useState<"rename" | "delete">();
  const close = () => setDialog(undefined);
  const remove = useMutation({
    mutationFn: () => request("DELETE", path`/api/chats/${chat.id}`),
    onSuccess: () => refresh("chats"),
    onError: notifyError,
  });
  const title = chat.title || "Untitled chat";
  return (
    <li className="chat-item" data-active={active}>
      <button
        type="button"
        aria-current={active}
        title={formatMoment(chat.updatedAt)}
        onClick={() => onOpen(chat.id)}
      >
        <span className="truncated">{title}</span>
        <small className="truncated">
          <PlainText text={chat.preview} />
        </small>
      </button>
      <div className="chat-item-actions">
        <IconButton
          icon={Pencil}
          label={`Rename ${title}`}
          className="small"
          onClick={() => setDialog("rename")}
        />
        <IconButton
          icon={Trash2}
          label={`Delete ${title}`}
          className="small"
          onClick={() => setDialog("delete")}
        />
      </div>
      {dialog === "rename" && <Rename chat={chat} onClose={close} />}
      {dialog === "delete" && (
        <Confirm title="Delete this chat?" action="Delete" onConfirm={remove.mutate} onClose={close}>
          “{title}” and its recordings are deleted for good. Facts that Pip saved from it stay in Memory.
        </Confirm>
      )}
    </li>
  );
}
