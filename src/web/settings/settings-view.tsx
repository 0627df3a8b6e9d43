import { useQuery } from "@tanstack/react-query";
import { settingsQuery, voicesQuery } from "../api/queries.ts";
import { canChooseOutput } from "../audio/devices.ts";
import { MicrophoneTest } from "../listening/microphone-test.tsx";
import { ModelsManager } from "../models/models-manager.tsx";
import { hrefOf } from "../route.ts";
import { Banner } from "../ui/feedback.tsx";
import { TabbedPage } from "../ui/tabbed-page.tsx";
import { DeviceField } from "./device-field.tsx";
import { Group } from "./group.tsx";
import { DoctorReport, PrivacyReport } from "./reports.tsx";
import { SettingFields } from "./setting-field.tsx";
import { VoicePicker } from "./voice-picker.tsx";

const BESIDE_THE_METER = ["mic_sensitivity", "patience"];

const General = () => (
  <>
    <Group group="general">
      <div className="row">
        <p className="help grow">Go through models, microphone and voice again, step by step.</p>
        <a className="button" href={hrefOf("guide")}>
          Open the guide
        </a>
      </div>
    </Group>
    <Group group="memory" />
  </>
);

const Listening = () => (
  <>
    <MicrophoneTest>
      <SettingFields keys={BESIDE_THE_METER} />
    </MicrophoneTest>
    <Group group="listening" except={BESIDE_THE_METER} />
  </>
);

function Voice() {
  const voices = useQuery({ ...voicesQuery, enabled: false });
  return (
    <>
      <div className="card">
        <VoicePicker />
        {canChooseOutput && <DeviceField kind="audiooutput" />}
      </div>
      <Group group="voice" except={[voices.data?.setting]} />
    </>
  );
}

const Provider = () => <Group group="model" />;

const SECTIONS = [
  { id: "general", label: "General", Content: General },
  { id: "listening", label: "Listening", Content: Listening },
  { id: "voice", label: "Voice", Content: Voice },
  { id: "model", label: "Provider", Content: Provider },
  { id: "models", label: "Models", Content: ModelsManager },
  { id: "privacy", label: "Privacy", Content: PrivacyReport },
  { id: "doctor", label: "Doctor", Content: DoctorReport },
];

export function SettingsView() {
  const notices = useQuery(settingsQuery).data?.notices ?? [];
  return (
    <TabbedPage title="Settings" help="Changes are saved as you make them." sections={SECTIONS}>
      {notices.map((notice) => (
        <Banner key={notice}>{notice}</Banner>
      ))}
    </TabbedPage>
  );
}
