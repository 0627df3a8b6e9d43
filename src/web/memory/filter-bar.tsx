import { Search } from "lucide-react";
import { type ChangeEvent, type ReactNode, useDeferredValue, useMemo, useState } from "react";
import type { Fact } from "../../protocol/memory.ts";
import { useGames } from "../api/memory.ts";
import { Empty } from "../ui/feedback.tsx";
import { type Filter, NO_FILTER, SCOPE_FILTERS, searchable } from "./filter.ts";
import { CategoryOptions } from "./options.tsx";

function FilterBar({ filter, onChange }: { filter: Filter; onChange: (filter: Filter) => void }) {
  const games = useGames();
  const bound = (key: keyof Filter) => ({
    className: "input",
    value: filter[key],
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLSelectElement>) =>
      onChange({ ...filter, [key]: target.value }),
  });
  return (
    <div className="fact-filters">
      <input {...bound("words")} type="search" aria-label="Search facts" placeholder="Search facts" />
      <select {...bound("scope")} aria-label="Scope">
        <option value="">Any scope</option>
        {Object.entries(SCOPE_FILTERS).map(([scope, { label }]) => (
          <option key={scope} value={scope}>
            {label}
          </option>
        ))}
      </select>
      <select {...bound("process")} aria-label="Game">
        <option value="">Any game</option>
        {games.map(({ process, title }) => (
          <option key={process} value={process}>
            {title}
          </option>
        ))}
      </select>
      <select {...bound("category")} aria-label="Category">
        <option value="">Any category</option>
        <CategoryOptions />
      </select>
    </div>
  );
}

interface Props {
  facts: Fact[];
  children: (found: Fact[], filter: Filter) => ReactNode;
}

/** The filters, and under them whatever is made of the facts that pass. */
export function Filtered({ facts, children }: Props) {
  const [typed, setTyped] = useState(NO_FILTER);
  const filter = useDeferredValue(typed);
  const search = useMemo(() => searchable(facts), [facts]);
  const found = useMemo(() => search(filter), [search, filter]);
  return (
    <>
      <FilterBar filter={typed} onChange={setTyped} />
      {found.length > 0 ? (
        children(found, filter)
      ) : (
        <Empty icon={Search} title="Nothing found">
          No fact fits these filters.{" "}
          <button type="button" className="link" onClick={() => setTyped(NO_FILTER)}>
            Clear them
          </button>
        </Empty>
      )}
    </>
  );
}
