import "./gate.css";
import { type UseQueryResult, useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useDraft } from "../conversation/draft.ts";
import { signIn, tokenIn } from "../session.ts";
import { Fox } from "../stage/fox.tsx";
import { ErrorText, Loading, QueryError } from "../ui/feedback.tsx";

export function Waiting({ query }: { query: UseQueryResult }) {
  return (
    <main className="gate stack">
      <Fox mood="asleep" />
      <h1>Tagalong</h1>
      {query.error ? <QueryError query={query} /> : <Loading>Waking Pip…</Loading>}
    </main>
  );
}

export function SignIn() {
  const [typed, setTyped] = useState("");
  const unsent = useDraft((draft) => draft.text);
  const attempt = useMutation({ mutationFn: () => signIn(tokenIn(typed.trim()) ?? typed.trim()) });
  return (
    <main className="gate stack">
      <Fox mood="asleep" />
      <h1>This window is not signed in</h1>
      <p>
        Tagalong makes a new private link each time it starts. Run <code>tagalong</code> to open a fresh
        window, or paste the link that it printed.
      </p>
      <form
        className="row"
        onSubmit={(event) => {
          event.preventDefault();
          attempt.mutate();
        }}
      >
        <input
          className="input"
          type="password"
          aria-label="Link or token"
          placeholder="Link or token"
          autoComplete="off"
          required
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        <button type="submit" className="button primary" disabled={attempt.isPending}>
          Sign in
        </button>
      </form>
      <ErrorText error={attempt.error} />
      {unsent && (
        <label className="stack tight help">
          Your unsent message is kept while this window stays open.
          <textarea className="input" readOnly value={unsent} />
        </label>
      )}
    </main>
  );
}
