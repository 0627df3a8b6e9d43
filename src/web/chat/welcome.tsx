import { useQuery } from "@tanstack/react-query";
import { Bookmark, Brain, Cpu, Swords } from "lucide-react";
import { useOnline } from "../api/connection.ts";
import { recapQuery, useGames } from "../api/memory.ts";
import { usePlayerName } from "../api/settings.ts";
import { say, useDraft } from "../conversation/draft.ts";
import { focusComposer } from "./composer.tsx";

/** One that ends in an ellipsis is for the player to finish. */
const SUGGESTIONS = [
  { icon: Swords, text: "Any tips for a tough boss fight?" },
  { icon: Bookmark, text: "Remember that…" },
  { icon: Brain, text: "What do you know about me?" },
  { icon: Cpu, text: "What are my PC’s specs?" },
];

function suggest(text: string): void {
  if (!text.endsWith("…")) return void say({ text, picture: null });
  useDraft.setState((draft) => ({ text: text.replace("…", " ") + draft.text }));
  focusComposer();
}

export function Welcome() {
  const name = usePlayerName();
  const online = useOnline();
  const playing = useGames().some(({ current }) => current);
  const { welcome, recap } = useQuery(recapQuery).data ?? {};
  const question = playing ? "Ready to play" : "What are we playing";
  return (
    <div className="welcome">
      <h2>{welcome ?? (name ? `${question}, ${name}?` : `${question}?`)}</h2>
      {recap ? (
        <p className="welcome-recap">{recap}</p>
      ) : (
        <p>I’m Pip. Ask me anything, tell me what to remember, or paste a screenshot and I’ll read it.</p>
      )}
      <div className="row wrap">
        {SUGGESTIONS.map(({ icon: Icon, text }) => (
          <button
            key={text}
            type="button"
            className="button"
            disabled={!online}
            onClick={() => suggest(text)}
          >
            <Icon /> {text}
          </button>
        ))}
      </div>
    </div>
  );
}
