import { useQuery } from "@tanstack/react-query";
import { CircleCheck, CircleX, RotateCcw, ShieldCheck } from "lucide-react";
import { sizeInWords } from "../../protocol/sizes.ts";
import { doctorQuery, privacyQuery } from "../api/queries.ts";
import { formatMoment } from "../format.ts";
import { Empty, Loaded, Spinner } from "../ui/feedback.tsx";

const MOST_ENTRIES = 200;

function Intro({ busy, onRefresh, children }: { busy: boolean; onRefresh: () => void; children: string }) {
  return (
    <div className="row">
      <p className="help grow">{children}</p>
      <button type="button" className="button small" onClick={onRefresh}>
        {busy ? <Spinner /> : <RotateCcw />} Refresh
      </button>
    </div>
  );
}

export function PrivacyReport() {
  const query = useQuery(privacyQuery);
  return (
    <>
      <Intro busy={query.isFetching} onRefresh={query.refetch}>
        The requests that Tagalong has sent out, newest first.
      </Intro>
      <Loaded query={query}>
        {({ entries }) =>
          entries.length === 0 ? (
            <Empty icon={ShieldCheck} title="Nothing has been sent">
              Model downloads, and requests to any server that you set up, are listed here.
            </Empty>
          ) : (
            <ul className="card" aria-label="Requests sent">
              {entries
                .toSorted((a, b) => b.at.localeCompare(a.at))
                .slice(0, MOST_ENTRIES)
                .map(({ at, host, purpose, contents, bytes }, index) => (
                  // biome-ignore lint/suspicious/noArrayIndexKey: entries have no id, and rows hold no state
                  <li key={index}>
                    <p className="row">
                      <span className="grow">{host}</span>
                      <span className="help">{formatMoment(at)}</span>
                    </p>
                    <p className="help">
                      {[purpose, contents, sizeInWords(bytes)].filter(Boolean).join(" · ")}
                    </p>
                  </li>
                ))}
              {entries.length > MOST_ENTRIES && (
                <li className="help">
                  All {entries.length} are in{" "}
                  <a href="/api/privacy/log" download="privacy-log.json">
                    the full log
                  </a>
                  .
                </li>
              )}
            </ul>
          )
        }
      </Loaded>
    </>
  );
}

export function DoctorReport() {
  const query = useQuery(doctorQuery);
  return (
    <>
      <Intro busy={query.isFetching} onRefresh={query.refetch}>
        Whether each part works, and how to mend any that does not.
      </Intro>
      <Loaded query={query} loading="Checking…">
        {({ checks }) => (
          <ul className="card" aria-label="Checks">
            {checks.map(({ name, ok, detail }) => (
              <li key={name} className="row">
                {ok ? (
                  <CircleCheck className="is-good" role="img" aria-label="Working" />
                ) : (
                  <CircleX className="is-bad" role="img" aria-label="Not working" />
                )}
                <div className="grow">
                  <p>{name}</p>
                  <p className="help">{detail}</p>
                </div>
              </li>
            ))}
          </ul>
        )}
      </Loaded>
    </>
  );
}
