import "./microphone-test.css";
import { Mic, Square } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import type { HeardOutcome } from "../../protocol/socket.ts";
import { useOnline } from "../api/connection.ts";
import { setTesting } from "../audio/control.ts";
import { useLevels } from "../audio/levels.ts";
import { useMicrophone } from "../audio/microphone.ts";
import { useHeard, useMonitor, useSpeechMeter } from "../conversation/heard.ts";
import { DeviceField } from "../settings/device-field.tsx";

const OUTCOMES: Record<HeardOutcome, string> = {
  partial: "Still talking",
  turn: "Answered",
  wake: "Woke Pip",
  sleep: "Sent Pip to sleep",
  asleep: "Pip was asleep",
  command: "Command",
  ignored: "Not for Pip",
  test: "Test",
};

function Meter({ label, value, threshold }: { label: string; value: number; threshold?: number | null }) {
  return (
    <div className="meter" data-over={threshold != null && value > threshold}>
      <span className="help">{label}</span>
      <div>
        <meter aria-label={label} value={value} />
        {threshold != null && (
          <span title="Counts as speech past here" style={{ left: `${threshold * 100}%` }} />
        )}
      </div>
    </div>
  );
}

function Meters() {
  const live = useMicrophone((microphone) => microphone.live);
  const level = useLevels((levels) => levels.microphone);
  const { speech, threshold } = useSpeechMeter();
  return (
    <div className="meters">
      <Meter label="Level" value={level} />
      <Meter label="Speech" value={live ? speech : 0} threshold={threshold} />
    </div>
  );
}

function WhatIHeard() {
  const { heard } = useHeard();
  const live = useMicrophone((microphone) => microphone.live);
  return (
    <div className="heard stack tight">
      <h2>What I heard</h2>
      <div role="log" aria-label="What I heard" className="stack tight">
        {heard.map(({ id, text, outcome }) => (
          <p key={id} className="row">
            <span className="grow">{text}</span>
            <span className={`badge ${outcome === "turn" || outcome === "wake" ? "good" : ""}`}>
              {OUTCOMES[outcome]}
            </span>
          </p>
        ))}
      </div>
      {heard.length === 0 && (
        <p className="help">
          {live
            ? "Say something, such as “Where should I go next?”"
            : "Start the test and say a few words. Nothing is saved."}
        </p>
      )}
    </div>
  );
}

/** `children` are the settings to show beside the meters. */
export function MicrophoneTest({ children }: { children?: ReactNode }) {
  const testing = useMicrophone((microphone) => microphone.testing);
  const online = useOnline();
  useMonitor();
  useEffect(() => () => setTesting(false), []);
  return (
    <div className="card">
      <DeviceField kind="audioinput" />
      <div className="microphone-test">
        <button
          type="button"
          className={`button ${testing ? "" : "primary"}`}
          disabled={!online && !testing}
          onClick={() => setTesting(!testing)}
        >
          {testing ? <Square /> : <Mic />} {testing ? "Stop test" : "Test microphone"}
        </button>
        <Meters />
      </div>
      {children}
      <WhatIHeard />
    </div>
  );
}
