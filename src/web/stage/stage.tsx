import "./stage.css";
import { Mic, Moon, Sun, Volume2, VolumeX } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useSaveSettings, useSetting, useSettingDescription } from "../api/settings.ts";
import { send } from "../api/socket.ts";
import { closeMicrophone } from "../audio/control.ts";
import { useMicrophone } from "../audio/microphone.ts";
import { useHeard } from "../conversation/heard.ts";
import { notifyError } from "../conversation/notices.ts";
import { useServerState } from "../conversation/state.ts";
import { ModeSelect } from "../listening/modes.tsx";
import { IconButton } from "../ui/icon-button.tsx";
import { usePresence } from "./presence.ts";
import { Scene } from "./scene.tsx";

function NarrationButton() {
  const narration = useSettingDescription("narrate_enabled");
  const provider = useSetting("tts_provider");
  const save = useSaveSettings();
  if (!narration || provider === "off") return null;
  return (
    <IconButton
      icon={narration.value ? Volume2 : VolumeX}
      label={narration.value ? "Stop speaking replies" : "Speak replies"}
      disabled={narration.fixed_by !== null}
      onClick={() => save.mutate({ narrate_enabled: !narration.value }, { onError: notifyError })}
    />
  );
}

/** On show in every view, so that an open microphone can always be seen and closed. */
function MicrophoneButtons() {
  const open = useMicrophone((microphone) => microphone.open);
  const awake = useServerState((state) => state.awake);
  const mode = useSetting("handsfree_mode");
  if (!open) return null;
  return (
    <>
      {(mode === "wake_word" || !awake) && (
        <IconButton
          icon={awake ? Moon : Sun}
          label={awake ? "Let Pip sleep" : "Wake Pip"}
          onClick={() => send({ type: "set_awake", awake: !awake })}
        />
      )}
      <IconButton
        icon={Mic}
        label="Close the microphone"
        className="stage-microphone"
        onClick={closeMicrophone}
      />
    </>
  );
}

const HEARD_SHOWN_MS = 8_000;

/** Shows how a wake phrase was misheard, or that words were taken for talk with teammates. */
function Unanswered() {
  const last = useHeard(({ heard }) => heard[0]);
  const [expiredId, setExpiredId] = useState<number>();
  useEffect(() => {
    const timer = setTimeout(setExpiredId, HEARD_SHOWN_MS, last?.id);
    return () => clearTimeout(timer);
  }, [last?.id]);
  if (!last || last.id === expiredId || (last.outcome !== "asleep" && last.outcome !== "ignored"))
    return null;
  return (
    <p className="stage-heard help truncated">
      {last.outcome === "asleep" ? "Heard" : "Not for Pip:"} “{last.text}”
    </p>
  );
}

export function Stage({ menu }: { menu: ReactNode }) {
  const { mood, label, hint } = usePresence();
  return (
    <aside className="stage" aria-label="Pip" data-mood={mood}>
      {menu}
      <Scene mood={mood} />
      <div className="stage-status">
        <strong role="status">{label}</strong>
        <p className="help truncated">{hint}</p>
        <Unanswered />
      </div>
      <div className="stage-controls">
        <ModeSelect />
        <MicrophoneButtons />
        <NarrationButton />
      </div>
    </aside>
  );
}
