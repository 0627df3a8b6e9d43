import { useState } from "react";
import { useGames } from "../api/memory.ts";
import { INPUT_LIMITS } from "../limits.ts";
import { FormDialog, SelectField, TextField } from "../ui/form-dialog.tsx";
import { pickGame, play, runOf } from "./playing.ts";

/** No game's name is empty or only a space. */
const [NONE, ANOTHER] = ["", " "];

export function GamePicker({ onClose }: { onClose: () => void }) {
  const games = useGames();
  const [choice, setChoice] = useState(
    (games.find(({ current }) => current) ?? games[0])?.process ?? ANOTHER,
  );
  const [playthroughId, setPlaythroughId] = useState<string>();
  const [name, setName] = useState("");
  const game = games.find(({ process }) => process === choice);
  const run = runOf(game, playthroughId);

  async function submit() {
    if (run) return play(run);
    if (choice !== ANOTHER) return pickGame(choice === NONE ? null : choice);
    const typed = name.trim();
    // An address cannot hold such a name, so the game could never be opened or deleted.
    if (/^\.\.?$/.test(typed)) throw new Error("A game’s name needs more than dots.");
    return pickGame(games.find(({ title }) => title.toLowerCase() === typed.toLowerCase())?.process ?? typed);
  }

  return (
    <FormDialog
      title="What are you playing?"
      action="Done"
      ready={choice !== ANOTHER || name.trim() !== ""}
      onSubmit={submit}
      onClose={onClose}
    >
      {games.length > 0 && (
        <SelectField
          label="Game"
          value={choice}
          onChange={(process) => {
            setChoice(process);
            setPlaythroughId(undefined);
          }}
        >
          <option value={NONE}>No game</option>
          {games.map(({ process, title }) => (
            <option key={process} value={process}>
              {title}
            </option>
          ))}
          <option value={ANOTHER}>Another game…</option>
        </SelectField>
      )}
      {choice === ANOTHER && (
        <TextField
          label="Name of the game"
          help="Pip keeps what it learns about each game apart."
          maxLength={INPUT_LIMITS.titleChars}
          value={name}
          onChange={setName}
        />
      )}
      {run && (
        <SelectField label="Playthrough" value={run.playthrough.session_id} onChange={setPlaythroughId}>
          {run.game.sessions.map(({ session_id, name }) => (
            <option key={session_id} value={session_id}>
              {name}
            </option>
          ))}
        </SelectField>
      )}
    </FormDialog>
  );
}
