import { useMutation, useQuery } from "@tanstack/react-query";
import { Brain, Search } from "lucide-react";
import { useState } from "react";
import type { Fact } from "../../protocol/memory.ts";
import { request } from "../api/http.ts";
import { factsQuery, refresh } from "../api/queries.ts";
import { INPUT_LIMITS } from "../limits.ts";
import { Empty, ErrorText, Loaded } from "../ui/feedback.tsx";
import { FactRow } from "./fact-row.tsx";

const PAGE_SIZE = 100;
/** Fewer facts than this can be taken in at a glance. */
const SEARCH_FROM = 8;

function AddFact() {
  const [content, setContent] = useState("");
  const add = useMutation({
    mutationFn: (added: string) => request("POST", "/api/memory", { content: added }),
    onSuccess(_response, added) {
      setContent((typed) => (typed === added ? "" : typed));
      return refresh("memory");
    },
  });
  return (
    <form
      className="stack tight"
      onSubmit={(event) => {
        event.preventDefault();
        add.mutate(content);
      }}
    >
      <div className="row">
        <input
          className="input"
          aria-label="New fact"
          placeholder="Something for Pip to remember"
          value={content}
          onChange={(event) => setContent(event.target.value)}
        />
        <button
          type="submit"
          className="button primary"
          disabled={!content.trim() || content.length > INPUT_LIMITS.factChars}
        >
          Add
        </button>
      </div>
      {content.length > INPUT_LIMITS.factChars && (
        <p className="error-text" role="alert">
          A fact holds at most {INPUT_LIMITS.factChars.toLocaleString("en")} characters. Split this one up.
        </p>
      )}
      <ErrorText error={add.error} />
    </form>
  );
}

function FactList({ facts }: { facts: Fact[] }) {
  const [search, setSearch] = useState("");
  const [shown, setShown] = useState(PAGE_SIZE);
  const found = facts
    .filter((fact) => fact.content.toLowerCase().includes(search.trim().toLowerCase()))
    .sort((a, b) => b.saved_at.localeCompare(a.saved_at));

  if (facts.length === 0)
    return (
      <Empty icon={Brain} title="Nothing remembered yet">
        Add a fact above, or tell Pip “remember that I play a mage”.
      </Empty>
    );
  return (
    <>
      {(facts.length >= SEARCH_FROM || search) && (
        <input
          className="input"
          type="search"
          aria-label="Search facts"
          placeholder={`Search ${facts.length} facts`}
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
      )}
      <ul className="card" aria-label="Facts">
        {found.slice(0, shown).map((fact) => (
          <FactRow key={fact.id} fact={fact} />
        ))}
      </ul>
      {found.length === 0 && (
        <Empty icon={Search} title="Nothing found">
          No fact has those words.
        </Empty>
      )}
      {found.length > shown && (
        <button type="button" className="button quiet" onClick={() => setShown(shown + PAGE_SIZE)}>
          Show older facts
        </button>
      )}
    </>
  );
}

export function MemoryView() {
  const query = useQuery(factsQuery);
  return (
    <div className="page stack">
      <header className="stack tight">
        <h1>Memory</h1>
        <p className="help">What Pip remembers from one chat to the next. It is yours to change or delete.</p>
      </header>
      <AddFact />
      <Loaded query={query}>{(facts) => <FactList facts={facts} />}</Loaded>
    </div>
  );
}
