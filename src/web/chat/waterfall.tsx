import "./waterfall.css";
import { Timer } from "lucide-react";
import type { StageName, Timings } from "../../protocol/timings.ts";
import { formatMs } from "../format.ts";

const STAGES: Record<StageName, string> = {
  end_of_turn: "End of turn",
  transcription: "Transcription",
  picture: "Picture",
  prompt: "Prompt",
  first_token: "First token",
  tool: "Tool",
  first_clause: "First clause",
  synthesis: "Synthesis",
  playback: "Playback",
};

function headline({ first_audio_ms, first_token_ms, total_ms }: Timings): string {
  if (first_audio_ms !== null) return `${formatMs(first_audio_ms)} to first sound`;
  return first_token_ms === null ? formatMs(total_ms) : `${formatMs(first_token_ms)} to first word`;
}

export function Waterfall({ timings }: { timings: Timings }) {
  const stages = timings.stages.toSorted((a, b) => a.start_ms - b.start_ms);
  // Transcription can begin while the player is still speaking, which is before zero.
  const from = Math.min(0, ...stages.map((stage) => stage.start_ms));
  const span = Math.max(1, ...stages.map((stage) => stage.end_ms)) - from;
  const percent = (ms: number) => `${(ms / span) * 100}%`;
  return (
    <details className="waterfall">
      <summary>
        <Timer /> {headline(timings)}
      </summary>
      <ol className="waterfall-stages">
        {stages.map(({ name, start_ms, end_ms }) => (
          <li key={`${name} ${start_ms} ${end_ms}`} data-stage={name}>
            <span>{STAGES[name]}</span>
            <div>
              <div style={{ marginLeft: percent(start_ms - from), width: percent(end_ms - start_ms) }} />
            </div>
            <span>{formatMs(end_ms - start_ms)}</span>
          </li>
        ))}
      </ol>
    </details>
  );
}
