import "./alerts.css";
import { MicOff, MonitorSpeaker, VolumeX, WifiOff, X } from "lucide-react";
import { useConnection } from "../api/connection.ts";
import { takeAudio } from "../audio/control.ts";
import { enableSound, useSound } from "../audio/graph.ts";
import { useMicrophone } from "../audio/microphone.ts";
import { dismissNotice, useNotices } from "../conversation/notices.ts";
import { useServerState } from "../conversation/state.ts";
import { Banner } from "../ui/feedback.tsx";
import { IconButton } from "../ui/icon-button.tsx";

const action = (label: string, onClick: () => void) => (
  <button type="button" className="button small" onClick={onClick}>
    {label}
  </button>
);

const dismiss = (onClick: () => void) => (
  <IconButton icon={X} label="Dismiss" className="small" onClick={onClick} />
);

/** Why this window cannot be heard from, if there is a reason; the most basic one first. */
function Obstacle({ offerSound }: { offerSound: boolean }) {
  const connection = useConnection();
  const { sound } = useSound();
  const audio = useServerState((state) => state.audio);

  if (connection === "reconnecting")
    return (
      <Banner tone="error" icon={WifiOff}>
        Reconnecting… If Tagalong was closed, start it again with <code>tagalong</code>.
      </Banner>
    );
  if (!offerSound) return null;
  if (sound === "unsupported")
    return (
      <Banner icon={VolumeX}>
        This browser allows no live sound at this address, so only typing works. Open Tagalong on the computer
        that runs it, or over HTTPS.
      </Banner>
    );
  if (audio === "elsewhere")
    return (
      <Banner icon={MonitorSpeaker} actions={action("Move audio here", takeAudio)}>
        Pip is listening and speaking in another window.
      </Banner>
    );
  if (sound !== "blocked") return null;
  return (
    <Banner icon={VolumeX} actions={action("Enable sound", enableSound)}>
      The browser keeps Pip quiet until you click.
    </Banner>
  );
}

/** The guide leaves out the offers of sound: its own buttons take the audio when they need it. */
export function Alerts({ offerSound = true }: { offerSound?: boolean }) {
  const { notices } = useNotices();
  const problem = useMicrophone((microphone) => microphone.problem);
  return (
    <div className="alerts stack tight">
      <Obstacle offerSound={offerSound} />
      {problem && (
        <Banner tone="error" icon={MicOff} actions={dismiss(() => useMicrophone.setState({ problem: null }))}>
          {problem}
        </Banner>
      )}
      {notices.map(({ detail, severity }) => (
        <Banner key={detail} tone={severity} actions={dismiss(() => dismissNotice(detail))}>
          {detail}
        </Banner>
      ))}
    </div>
  );
}
