import { useState } from "react";
import type { Game, Playthrough } from "../../protocol/playthroughs.ts";
import { path, request } from "../api/http.ts";
import { change, pathOfRun } from "../api/memory.ts";
import { INPUT_LIMITS } from "../limits.ts";
import { FormDialog, TextField } from "../ui/form-dialog.tsx";

interface Props {
  game: Game;
  /** With none, a new one is started. */
  playthrough?: Playthrough;
  onClose: () => void;
}

export function PlaythroughForm({ game, playthrough, onClose }: Props) {
  const [name, setName] = useState(playthrough?.name ?? "");
  const [variant, setVariant] = useState(playthrough?.variant ?? "");

  async function save() {
    if (!playthrough)
      return change("POST", path`/api/game-state/sessions/${game.process}`, { name, variant });
    const address = pathOfRun({ game, playthrough });
    await request("PATCH", address, { name });
    return change("PUT", `${address}/variant`, { variant });
  }

  return (
    <FormDialog
      title={playthrough ? "Edit playthrough" : `New playthrough of ${game.title}`}
      action={playthrough ? "Save" : "Start"}
      ready={!playthrough || name.trim() !== ""}
      onSubmit={save}
      onClose={onClose}
    >
      <TextField
        label="Name"
        placeholder={playthrough ? undefined : "Optional"}
        maxLength={INPUT_LIMITS.titleChars}
        value={name}
        onFocus={(event) => event.target.select()}
        onChange={setName}
      />
      <TextField
        label="Modpack"
        placeholder="None"
        help="Playthroughs with the same modpack share what Pip knows about it."
        maxLength={INPUT_LIMITS.titleChars}
        value={variant}
        onChange={setVariant}
      />
    </FormDialog>
  );
}
