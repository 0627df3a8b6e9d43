import { useQuery } from "@tanstack/react-query";
import { BookOpen } from "lucide-react";
import type { JournalEntry } from "../../protocol/memory.ts";
import { journalQuery, useGames } from "../api/memory.ts";
import { formatDate } from "../format.ts";
import { Empty, Loaded } from "../ui/feedback.tsx";
import { Paged } from "../ui/paged.tsx";
import { nameOfPlace } from "./places.ts";

export function JournalText({ entry }: { entry: JournalEntry }) {
  const games = useGames();
  return (
    <div className="journal-text">
      <p dir="auto">{entry.content}</p>
      {entry.process && <p className="help">{nameOfPlace(entry, games)}</p>}
    </div>
  );
}

function Days({ entries }: { entries: JournalEntry[] }) {
  const days = [...Map.groupBy(entries, ({ date }) => date)].sort(([a], [b]) => b.localeCompare(a));
  return (
    <Paged items={days} size={30} more="Show earlier days">
      {(shown) =>
        shown.map(([date, ofDay]) => (
          <section key={date} className="stack tight">
            <h2 className="date-heading">{formatDate(date)}</h2>
            <div className="card">
              {ofDay.map((entry) => (
                <JournalText key={entry.id} entry={entry} />
              ))}
            </div>
          </section>
        ))
      }
    </Paged>
  );
}

export function Journal() {
  return (
    <Loaded query={useQuery(journalQuery)}>
      {(entries) =>
        entries.length > 0 ? (
          <Days entries={entries} />
        ) : (
          <Empty icon={BookOpen} title="No journal yet">
            When things are quiet, Pip writes a few lines about each day that you talked.
          </Empty>
        )
      }
    </Loaded>
  );
}
