import "./constellation.css";
import { useQuery } from "@tanstack/react-query";
import { Sparkle, X } from "lucide-react";
import { useMemo, useRef, useState } from "react";
import type { Fact } from "../../../protocol/memory.ts";
import { factsQuery, journalQuery } from "../../api/memory.ts";
import { counted } from "../../format.ts";
import { Empty, Loaded, QueryError } from "../../ui/feedback.tsx";
import { Fold } from "../../ui/fold.tsx";
import { IconButton } from "../../ui/icon-button.tsx";
import { FactRow } from "../fact-row.tsx";
import { Filtered } from "../filter-bar.tsx";
import { JournalText } from "../journal.tsx";
import { type Graph, graphOf, type Hub, neighboursOf, type Star, starsOf } from "./graph.ts";
import { Sky } from "./sky.tsx";

interface StarListProps {
  label: string;
  items: { star: Star; word?: string }[];
  onChoose: (star: Star) => void;
}

function StarList({ label, items, onChoose }: StarListProps) {
  return (
    <ul className="star-list" aria-label={label}>
      {items.map(({ star, word }) => (
        <li key={star.id}>
          <button type="button" onClick={() => onChoose(star)}>
            <span className="category truncated" data-category={star.category}>
              {star.name}
            </span>
            {word && <span className="badge">shares “{word}”</span>}
          </button>
        </li>
      ))}
    </ul>
  );
}

const titleOf = ({ name, stars, total }: Hub) =>
  `${name} · ${stars.length < total ? `${stars.length} of ` : ""}${counted(total, "fact")}`;

const headingOf = (star: Star) =>
  star.kind === "hub" ? titleOf(star) : star.kind === "day" ? star.name : "Fact";

function About({ star }: { star: Star }) {
  if (star.kind === "hub") return null;
  if (star.kind === "fact") return <FactRow fact={star.fact} />;
  if (star.entries.length === 0) return <p className="help">The journal has nothing for this day.</p>;
  return star.entries.map((entry) => <JournalText key={entry.id} entry={entry} />);
}

function reveal(panel: HTMLElement | null): void {
  panel?.focus({ preventScroll: true });
  panel?.scrollIntoView({ block: "nearest" });
}

function Chart({ graph, found }: { graph: Graph; found: number }) {
  const [chosenId, setChosenId] = useState<string>();
  const opener = useRef<Element>(null);
  const chosen = starsOf(graph).find(({ id }) => id === chosenId);
  const neighbours = chosen ? neighboursOf(chosen, graph) : [];
  const drawn = graph.hubs.flatMap(({ stars }) => stars).length;
  const choose = (star?: Star) => setChosenId(star?.id);

  function chooseFromList(star: Star) {
    opener.current = document.activeElement;
    choose(star);
  }
  function close() {
    choose();
    if (opener.current instanceof HTMLElement) opener.current.focus();
    opener.current = null;
  }
  const listed = (title: string, stars: Star[]) => (
    <Fold key={stars[0]?.category ?? "days"} title={title}>
      <StarList label={title} items={stars.map((star) => ({ star }))} onChoose={chooseFromList} />
    </Fold>
  );

  return (
    <>
      <div className="stack tight">
        <Sky graph={graph} chosen={chosen} onChoose={choose} />
        {chosen ? (
          <section
            key={chosen.id}
            ref={reveal}
            className="card titled chosen-star"
            aria-label="Chosen star"
            tabIndex={-1}
          >
            <div className="row">
              <h2 className="grow">{headingOf(chosen)}</h2>
              <IconButton icon={X} label="Close" className="small" onClick={close} />
            </div>
            <About star={chosen} />
            {neighbours.length > 0 && <StarList label="Linked" items={neighbours} onChoose={choose} />}
          </section>
        ) : (
          <p className="help">
            {drawn < found &&
              `These are ${drawn} of ${counted(found, "fact")}, pinned and newest first. Filter to see others. `}
            Choose a star. Arcs join facts that share a name or a word; dotted lines lead to the day they were
            told.
          </p>
        )}
      </div>
      <section className="stack tight" aria-label="The constellation as a list">
        {graph.hubs.map((hub) => listed(titleOf(hub), hub.stars))}
        {listed(`Days · ${graph.days.length}`, graph.days.toReversed())}
      </section>
    </>
  );
}

function WithJournal({ facts, process }: { facts: Fact[]; process: string }) {
  const journal = useQuery(journalQuery);
  const graph = useMemo(
    () => graphOf(facts, journal.data?.filter((entry) => !process || entry.process === process) ?? []),
    [facts, journal.data, process],
  );
  return (
    <>
      {journal.isLoadingError && <QueryError query={journal} />}
      <Chart graph={graph} found={facts.length} />
    </>
  );
}

export function Constellation() {
  return (
    <Loaded query={useQuery(factsQuery)}>
      {(facts) =>
        facts.length === 0 ? (
          <Empty icon={Sparkle} title="A clear sky">
            Each fact that Pip remembers becomes a star here.
          </Empty>
        ) : (
          <Filtered facts={facts}>
            {(found, { process }) => <WithJournal facts={found} process={process} />}
          </Filtered>
        )
      }
    </Loaded>
  );
}
