import { useMutation, useQuery } from "@tanstack/react-query";
import { Brain } from "lucide-react";
import { useState } from "react";
import { change, factsQuery } from "../api/memory.ts";
import { counted } from "../format.ts";
import { Empty, ErrorText, Loaded } from "../ui/feedback.tsx";
import { Paged } from "../ui/paged.tsx";
import { lengthError } from "./edit-fact.tsx";
import { FactRow } from "./fact-row.tsx";
import { Filtered } from "./filter-bar.tsx";
import { PlaceOptions } from "./options.tsx";
import { keyOfPlace, PLAYER, placeOfKey } from "./places.ts";

function AddFact() {
  const [content, setContent] = useState("");
  const [place, setPlace] = useState(keyOfPlace(PLAYER));
  const add = useMutation({
    mutationFn: (added: string) => change("POST", "/api/memory", { content: added, ...placeOfKey(place) }),
    onSuccess: (_fact, added) => setContent((typed) => (typed === added ? "" : typed)),
  });
  const tooLong = lengthError(content);
  return (
    <form
      className="stack tight"
      onSubmit={(event) => {
        event.preventDefault();
        if (!add.isPending || add.variables !== content) add.mutate(content);
      }}
    >
      <div className="add-fact">
        <input
          className="input"
          aria-label="New fact"
          placeholder="Something for Pip to remember"
          dir="auto"
          value={content}
          onChange={(event) => setContent(event.target.value)}
        />
        <select
          className="input"
          aria-label="The new fact belongs to"
          value={place}
          onChange={(event) => setPlace(event.target.value)}
        >
          <PlaceOptions />
        </select>
        <button type="submit" className="button primary" disabled={!content.trim() || tooLong !== null}>
          Add
        </button>
      </div>
      <ErrorText error={tooLong ?? (add.variables === content ? add.error : null)} />
    </form>
  );
}

export function Facts() {
  const query = useQuery(factsQuery);
  return (
    <>
      <AddFact />
      <Loaded query={query}>
        {(facts) =>
          facts.length === 0 ? (
            <Empty icon={Brain} title="Nothing remembered yet">
              Add a fact above, or tell Pip “remember that I play a mage”.
            </Empty>
          ) : (
            <Filtered facts={facts}>
              {(found, filter) => (
                <div className="stack tight">
                  <p className="help" role="status">
                    {found.length < facts.length && `${found.length.toLocaleString("en")} of `}
                    {counted(facts.length, "fact")}
                  </p>
                  <Paged key={JSON.stringify(filter)} items={found} more="Show older facts">
                    {(shown) => (
                      <ul className="card" aria-label="Facts">
                        {shown.map((fact) => (
                          <li key={fact.id}>
                            <FactRow fact={fact} />
                          </li>
                        ))}
                      </ul>
                    )}
                  </Paged>
                </div>
              )}
            </Filtered>
          )
        }
      </Loaded>
    </>
  );
}
