import { useState } from "react";
import type { Fact } from "../../protocol/memory.ts";
import { changeFact } from "../api/memory.ts";
import { counted } from "../format.ts";
import { INPUT_LIMITS } from "../limits.ts";
import { ErrorText } from "../ui/feedback.tsx";
import { FormDialog, SelectField } from "../ui/form-dialog.tsx";
import { submitOnEnter } from "../ui/keys.ts";
import { CategoryOptions, PlaceOptions } from "./options.tsx";
import { keyOfPlace, placeOfKey } from "./places.ts";

const UNASSIGNED = "unassigned";

export const lengthError = (content: string): Error | null =>
  content.length > INPUT_LIMITS.factChars
    ? new Error(`A fact holds at most ${counted(INPUT_LIMITS.factChars, "character")}. Split this one up.`)
    : null;

export function EditFact({ fact, onClose }: { fact: Fact; onClose: () => void }) {
  const filed = fact.unassigned ? UNASSIGNED : keyOfPlace(fact);
  const [content, setContent] = useState(fact.content);
  const [category, setCategory] = useState<string>(fact.category);
  const [place, setPlace] = useState(filed);
  const tooLong = lengthError(content);
  const save = () =>
    place === filed
      ? changeFact("PATCH", fact.id, { content, category })
      : changeFact("PUT", fact.id, { content, category, ...placeOfKey(place) });
  return (
    <FormDialog
      title="Edit fact"
      action="Save"
      ready={content.trim() !== "" && !tooLong}
      onSubmit={save}
      onClose={onClose}
    >
      <textarea
        className="input"
        aria-label="Fact"
        dir="auto"
        value={content}
        onChange={(event) => setContent(event.target.value)}
        onKeyDown={submitOnEnter}
      />
      <ErrorText error={tooLong} />
      <SelectField label="Belongs to" help="Pip uses it only there." value={place} onChange={setPlace}>
        {fact.unassigned && <option value={UNASSIGNED}>A game that was not known yet</option>}
        <PlaceOptions present={fact} />
      </SelectField>
      <SelectField label="Category" value={category} onChange={setCategory}>
        <CategoryOptions />
      </SelectField>
    </FormDialog>
  );
}
