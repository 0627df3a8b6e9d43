import { useState } from "react";
import type { Playthrough, TimelineEntry } from "../../protocol/playthroughs.ts";
import { change, pathOfRun, type Run } from "../api/memory.ts";
import { formatMoment } from "../format.ts";
import { INPUT_LIMITS } from "../limits.ts";
import { navigate } from "../route.ts";
import { FormDialog, SelectField, TextField } from "../ui/form-dialog.tsx";

interface Props {
  run: Run;
  checkpoints: TimelineEntry[];
  /** The checkpoint that is chosen to begin with. */
  checkpointId?: string;
  onClose: () => void;
}

const CheckpointOptions = ({ checkpoints }: Pick<Props, "checkpoints">) =>
  checkpoints.map(({ id, text, at }) => (
    <option key={id} value={id}>
      {text} · {formatMoment(at)}
    </option>
  ));

export function MarkDialog({ run, onClose }: Props) {
  const [name, setName] = useState("");
  const mark = () => change("POST", `${pathOfRun(run)}/checkpoints`, { name });
  return (
    <FormDialog
      title="Mark a checkpoint"
      action="Mark"
      ready={name.trim() !== ""}
      onSubmit={mark}
      onClose={onClose}
    >
      <TextField
        label="Name"
        placeholder="Before the bridge"
        help="Mark one when you save the game. If you load that save, rewind to it."
        maxLength={INPUT_LIMITS.titleChars}
        value={name}
        onChange={setName}
      />
    </FormDialog>
  );
}

export function RewindDialog({ run, checkpoints, checkpointId, onClose }: Props) {
  const [to, setTo] = useState(checkpointId ?? checkpoints.find(({ state }) => state !== "lost")?.id ?? "");
  const [time, setTime] = useState("");

  async function rewind() {
    if (!to && new Date(time) > new Date())
      throw new Error("That time is still to come. Choose an earlier one.");
    // The server may be in another time zone than this window.
    return change("POST", `${pathOfRun(run)}/rewind`, { to: to || new Date(time).toISOString() });
  }

  return (
    <FormDialog
      title="Rewind"
      action="Rewind"
      ready={Boolean(to || time)}
      onSubmit={rewind}
      onClose={onClose}
    >
      {checkpoints.length > 0 && (
        <SelectField label="Back to" value={to} onChange={setTo}>
          <CheckpointOptions checkpoints={checkpoints} />
          <option value="">A time…</option>
        </SelectField>
      )}
      {!to && (
        <TextField
          label="Time"
          type="datetime-local"
          max="9999-12-31T23:59"
          value={time}
          onChange={setTime}
        />
      )}
      <p className="help">
        Pip puts aside what happened in this playthrough after that, except for pinned facts. You can undo it.
      </p>
    </FormDialog>
  );
}

export function ForkDialog({ run, checkpoints, checkpointId = "", onClose }: Props) {
  const [name, setName] = useState("");
  const [from, setFrom] = useState(checkpointId);

  async function fork() {
    const made = await change<Playthrough>("POST", `${pathOfRun(run)}/fork`, {
      name,
      from: from || undefined,
    });
    navigate("games", run.game.process, made.session_id);
  }

  return (
    <FormDialog title="Fork this playthrough" action="Fork" onSubmit={fork} onClose={onClose}>
      <TextField
        label="Name"
        placeholder="Optional"
        maxLength={INPUT_LIMITS.titleChars}
        value={name}
        onChange={setName}
      />
      <SelectField
        label="From"
        help="The new playthrough starts with what Pip knew then. This one stays as it is."
        value={from}
        onChange={setFrom}
      >
        <option value="">Now</option>
        <CheckpointOptions checkpoints={checkpoints} />
      </SelectField>
    </FormDialog>
  );
}
