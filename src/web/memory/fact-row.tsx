import { MessageCircleQuestionMark, Pencil, Pin, Trash2 } from "lucide-react";
import { memo, useId, useState } from "react";
import type { Fact } from "../../protocol/memory.ts";
import { path } from "../api/http.ts";
import { change, changeFact, useAction, useGames } from "../api/memory.ts";
import { formatMoment } from "../format.ts";
import { Confirm } from "../ui/dialog.tsx";
import { IconButton } from "../ui/icon-button.tsx";
import { CATEGORY_NAMES } from "./categories.ts";
import { EditFact } from "./edit-fact.tsx";
import { FactOriginDialog } from "./fact-origin.tsx";
import { nameOfPlace } from "./places.ts";

export const FactRow = memo(function FactRow({ fact }: { fact: Fact }) {
  const [dialog, setDialog] = useState<"origin" | "edit" | "delete">();
  const close = () => setDialog(undefined);
  const games = useGames();
  const act = useAction();
  const contentId = useId();
  const action = { className: "small", "aria-describedby": contentId };
  return (
    <div className="fact">
      <p id={contentId} dir="auto">
        {fact.content}
      </p>
      <p className="help">
        <span className="category" data-category={fact.category}>
          {CATEGORY_NAMES[fact.category]}
        </span>
        {" · "}
        {fact.unassigned ? (
          <span
            className="badge accent"
            title="Told before its game was known. Edit it to say where it belongs."
          >
            Unassigned
          </span>
        ) : (
          nameOfPlace(fact, games)
        )}
        {" · "}
        <time dateTime={fact.event_at}>{formatMoment(fact.event_at)}</time>
      </p>
      <div className="actions">
        <IconButton
          {...action}
          icon={Pin}
          label="Pin fact"
          title={fact.pinned ? "Unpin" : "Pin: rewinds, later facts and tidying leave it alone"}
          aria-pressed={fact.pinned}
          onClick={() => act(() => changeFact("PATCH", fact.id, { pinned: !fact.pinned }))}
        />
        <IconButton
          {...action}
          icon={MessageCircleQuestionMark}
          label="Why do you know this?"
          onClick={() => setDialog("origin")}
        />
        <IconButton {...action} icon={Pencil} label="Edit fact" onClick={() => setDialog("edit")} />
        <IconButton {...action} icon={Trash2} label="Delete fact" onClick={() => setDialog("delete")} />
      </div>
      {dialog === "origin" && <FactOriginDialog fact={fact} onClose={close} />}
      {dialog === "edit" && <EditFact fact={fact} onClose={close} />}
      {dialog === "delete" && (
        <Confirm
          title="Delete this fact?"
          action="Delete"
          onConfirm={() => act(() => change("DELETE", path`/api/memory/${fact.id}`))}
          onClose={close}
        >
          “{fact.content}” is deleted for good, with whatever it replaced.
        </Confirm>
      )}
    </div>
  );
});
