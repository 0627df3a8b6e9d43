import "./guide.css";
import { useQuery } from "@tanstack/react-query";
import { ArrowLeft, ArrowRight } from "lucide-react";
import { useState } from "react";
import { modelsQuery } from "../api/queries.ts";
import { useSaveSettings, useSetting } from "../api/settings.ts";
import { useMicrophone } from "../audio/microphone.ts";
import { notifyError } from "../conversation/notices.ts";
import { missingJobs } from "../models/download.ts";
import { navigate } from "../route.ts";
import { Alerts } from "../shell/alerts.tsx";
import { Scene } from "../stage/scene.tsx";
import { Logo } from "../ui/logo.tsx";
import { FIRST_STEP, STEPS } from "./steps.tsx";

/** Moves a screen reader, and the Tab key, to the start of each new step. */
const focusOnShow = (heading: HTMLElement | null) => heading?.focus({ preventScroll: true });

export function Guide() {
  const [step, setStep] = useState(FIRST_STEP);
  const mode = useSetting("handsfree_mode");
  const onboarded = useSetting("onboarded");
  const testing = useMicrophone((microphone) => microphone.testing);
  const { data: models } = useQuery(modelsQuery);
  const save = useSaveSettings();

  const steps = STEPS.filter((each) => each === step || each.id !== "microphone" || mode !== "typing");
  const index = steps.indexOf(step);
  const [previous, next] = [steps[index - 1], steps[index + 1]];
  const skipsModels = step === FIRST_STEP && models && !models.downloading && missingJobs(models).length > 0;

  function finish() {
    navigate("chat");
    if (!onboarded) save.mutate({ onboarded: true }, { onError: notifyError });
  }

  return (
    <main className="guide">
      <Scene mood={testing ? "hearing" : "idle"} />
      <div className="guide-panel">
        <header className="row">
          <Logo />
          <button type="button" className="button small quiet" onClick={finish}>
            {onboarded ? "Close the guide" : "Skip the guide"}
          </button>
        </header>
        <Alerts offerSound={false} />
        <div key={step.id} className="page stack">
          <ol className="guide-steps" aria-label="Steps">
            {steps.map((each, position) => (
              <li key={each.id} aria-current={each === step && "step"} data-reached={position <= index}>
                {each.name}
              </li>
            ))}
          </ol>
          <div className="stack tight">
            <h1 ref={focusOnShow} tabIndex={-1}>
              {step.title}
            </h1>
            <p className="guide-intro">{step.intro}</p>
          </div>
          <step.Content />
        </div>
        <footer className="row">
          {previous && (
            <button type="button" className="button quiet" onClick={() => setStep(previous)}>
              <ArrowLeft /> Back
            </button>
          )}
          <button
            type="button"
            className={`button ${skipsModels ? "" : "primary"}`}
            onClick={() => (next ? setStep(next) : finish())}
          >
            {next ? (skipsModels ? "Skip for now" : "Continue") : "Start chatting"} <ArrowRight />
          </button>
        </footer>
      </div>
    </main>
  );
}
