import { useQuery } from "@tanstack/react-query";
import type { ComponentType } from "react";
import type { ModelJob } from "../../protocol/models.ts";
import { modelsQuery } from "../api/queries.ts";
import { useSetting } from "../api/settings.ts";
import { canChooseOutput } from "../audio/devices.ts";
import { MicrophoneTest } from "../listening/microphone-test.tsx";
import { ModeCards } from "../listening/modes.tsx";
import { missingJobs } from "../models/download.ts";
import { DeviceField } from "../settings/device-field.tsx";
import { SettingFields } from "../settings/setting-field.tsx";
import { VoicePicker } from "../settings/voice-picker.tsx";
import { Banner } from "../ui/feedback.tsx";
import { ModelsStep } from "./models-step.tsx";

function WaitingForModel({ job, children }: { job: ModelJob; children: string }) {
  const { data: page } = useQuery(modelsQuery);
  if (!page || !missingJobs(page).some((missing) => missing.job === job)) return null;
  return (
    <Banner>
      {children} {page.downloading ? "It is on its way." : "Download it in the first step."}
    </Banner>
  );
}

function TalkStep() {
  const mode = useSetting("handsfree_mode");
  return (
    <>
      <ModeCards />
      {mode === "wake_word" && (
        <div className="card">
          <SettingFields keys={["wake_word_phrase"]} />
        </div>
      )}
    </>
  );
}

const MicrophoneStep = () => (
  <>
    <WaitingForModel job="transcription">
      The meter works now, but words need the speech recognition model.
    </WaitingForModel>
    <MicrophoneTest />
  </>
);

const VoiceStep = () => (
  <>
    <WaitingForModel job="synthesis">The preview needs a voice model.</WaitingForModel>
    <div className="card">
      <VoicePicker />
      {canChooseOutput && <DeviceField kind="audiooutput" />}
      <SettingFields keys={["narration_volume", "user_display_name"]} />
    </div>
  </>
);

export interface Step {
  id: "models" | "talk" | "microphone" | "voice";
  name: string;
  title: string;
  intro: string;
  Content: ComponentType;
}

export const FIRST_STEP: Step = {
  id: "models",
  name: "Models",
  title: "Hi, I’m Pip.",
  intro:
    "I keep you company while you play. To hear, think and speak on this computer, with no key and no account, I need a few models.",
  Content: ModelsStep,
};

export const STEPS: Step[] = [
  FIRST_STEP,
  {
    id: "talk",
    name: "Talking",
    title: "How do you want to talk?",
    intro: "Whichever you pick, the microphone stays closed until you turn it on.",
    Content: TalkStep,
  },
  {
    id: "microphone",
    name: "Microphone",
    title: "Can I hear you?",
    intro: "Your browser may ask for the microphone. Speak as you would in a game.",
    Content: MicrophoneStep,
  },
  {
    id: "voice",
    name: "Voice",
    title: "Can you hear me?",
    intro: "Play the preview, and set a volume that sits well over your game.",
    Content: VoiceStep,
  },
];
