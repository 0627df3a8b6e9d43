import { useMutation, useQuery } from "@tanstack/react-query";
import { Download, Upload } from "lucide-react";
import { useRef, useState } from "react";
import type { FactScope } from "../../protocol/memory.ts";
import { path } from "../api/http.ts";
import { change, factsQuery } from "../api/memory.ts";
import { counted } from "../format.ts";
import { Confirm } from "../ui/dialog.tsx";
import { ErrorText, Loaded, Spinner } from "../ui/feedback.tsx";

const SCOPES: { scope: FactScope; about: string; help: string }[] = [
  { scope: "user", about: "about you", help: "Used in every game. Unassigned facts are among them." },
  { scope: "game", about: "about games", help: "Of every game and modpack." },
  { scope: "session", about: "about playthroughs", help: "The playthroughs and their checkpoints stay." },
];

function Import() {
  const input = useRef<HTMLInputElement>(null);
  const upload = useMutation({
    mutationFn(file: File) {
      const form = new FormData();
      form.set("file", file);
      return change<{ added: number; duplicates: number }>("POST", "/api/memory/import", form);
    },
  });
  const { added, duplicates = 0 } = upload.data ?? {};
  return (
    <div className="row">
      <div className="grow">
        <p>Import</p>
        <p className="help">Adds the facts of a Markdown file to those that Pip has.</p>
        <p className="help is-good" role="status">
          {added !== undefined && `Added ${counted(added, "fact")}.`}
          {duplicates > 0 && ` Skipped ${counted(duplicates, "duplicate")}.`}
        </p>
        <ErrorText error={upload.error} />
      </div>
      <button type="button" className="button" onClick={() => upload.isPending || input.current?.click()}>
        {upload.isPending ? <Spinner /> : <Upload />} Import
      </button>
      <input
        ref={input}
        type="file"
        hidden
        accept=".md,.markdown,.txt"
        onChange={({ target }) => {
          if (target.files?.[0]) upload.mutate(target.files[0]);
          // Otherwise choosing the same file again would do nothing.
          target.value = "";
        }}
      />
    </div>
  );
}

function DeleteScope({ scope, about, help, count }: (typeof SCOPES)[number] & { count: number }) {
  const [confirming, setConfirming] = useState(false);
  const remove = useMutation({ mutationFn: () => change("DELETE", path`/api/memory?scope=${scope}`) });
  const facts = `${counted(count, "fact")} ${about}`;
  return (
    <div className="row">
      <div className="grow">
        <p>{facts}</p>
        <p className="help">{help}</p>
        <ErrorText error={remove.error} />
      </div>
      <button
        type="button"
        className="button"
        aria-label={`Delete all facts ${about}`}
        disabled={count === 0 || remove.isPending}
        onClick={() => setConfirming(true)}
      >
        {remove.isPending && <Spinner />} Delete all
      </button>
      {confirming && (
        <Confirm
          title={`Delete ${facts}?`}
          action="Delete"
          onConfirm={remove.mutate}
          onClose={() => setConfirming(false)}
        >
          This cannot be undone, and pinned facts go too. Exports and backups made earlier still hold them.
        </Confirm>
      )}
    </div>
  );
}

export function Manage() {
  const query = useQuery(factsQuery);
  return (
    <>
      <div className="card">
        <div className="row">
          <div className="grow">
            <p>Export</p>
            <p className="help">Every fact in one Markdown file, which is not encrypted.</p>
          </div>
          <a className="button" href="/api/memory/export" download>
            <Download /> Export
          </a>
        </div>
        <Import />
      </div>
      <Loaded query={query}>
        {(facts) => (
          <section className="card titled">
            <h2>Start afresh</h2>
            {SCOPES.map((each) => (
              <DeleteScope
                key={each.scope}
                {...each}
                count={facts.filter(({ scope }) => scope === each.scope).length}
              />
            ))}
          </section>
        )}
      </Loaded>
    </>
  );
}
