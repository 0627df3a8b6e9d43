import { useMutation } from "@tanstack/react-query";
import { Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import type { Fact } from "../../protocol/memory.ts";
import { path, request } from "../api/http.ts";
import { refresh } from "../api/queries.ts";
import { formatMoment } from "../format.ts";
import { Confirm, Dialog } from "../ui/dialog.tsx";
import { ErrorText } from "../ui/feedback.tsx";
import { IconButton } from "../ui/icon-button.tsx";
import { submitOnEnter } from "../ui/keys.ts";

function EditFact({ fact, onClose }: { fact: Fact; onClose: () => void }) {
  const [content, setContent] = useState(fact.content);
  // The server takes a fact's scope from these, so leaving them out would move it.
  const { process, session_id, variant } = fact;
  const edit = useMutation({
    mutationFn: () => request("PUT", path`/api/memory/${fact.id}`, { content, process, session_id, variant }),
    onSuccess: () => refresh("memory").then(onClose),
  });
  return (
    <Dialog label="Edit fact" onClose={onClose}>
      <h2>Edit fact</h2>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          edit.mutate();
        }}
      >
        <textarea
          className="input"
          aria-label="Fact"
          value={content}
          onChange={(event) => setContent(event.target.value)}
          onKeyDown={submitOnEnter}
        />
        <ErrorText error={edit.error} />
        <footer>
          <button type="button" className="button" onClick={onClose}>
            Cancel
          </button>
          <button type="submit" className="button primary" disabled={!content.trim() || edit.isPending}>
            Save
          </button>
        </footer>
      </form>
    </Dialog>
  );
}

export function FactRow({ fact }: { fact: Fact }) {
  const [dialog, setDialog] = useState<"edit" | "delete">();
  const close = () => setDialog(undefined);
  const remove = useMutation({
    mutationFn: () => request("DELETE", path`/api/memory/${fact.id}`),
    onSuccess: () => refresh("memory"),
  });
  return (
    <li className="row">
      <div className="grow">
        <p dir="auto">{fact.content}</p>
        <p className="help">{[formatMoment(fact.saved_at), fact.process].filter(Boolean).join(" · ")}</p>
        <ErrorText error={remove.error} />
      </div>
      <IconButton icon={Pencil} label="Edit fact" className="small" onClick={() => setDialog("edit")} />
      <IconButton icon={Trash2} label="Delete fact" className="small" onClick={() => setDialog("delete")} />
      {dialog === "edit" && <EditFact fact={fact} onClose={close} />}
      {dialog === "delete" && (
        <Confirm title="Delete this fact?" action="Delete" onConfirm={remove.mutate} onClose={close}>
          “{fact.content}” is deleted for good.
        </Confirm>
      )}
    </li>
  );
}
