import "./voice-message.css";
import { Download, Pause, Play } from "lucide-react";
import { useShallow } from "zustand/react/shallow";
import { path } from "../api/http.ts";
import { pauseClip, playRecording, seekRecording, setRecordingSpeed, useClip } from "../audio/clips.ts";
import { formatClock } from "../format.ts";
import { IconButton } from "../ui/icon-button.tsx";
import { Slider } from "../ui/slider.tsx";

const SPEEDS = [1, 1.5, 2, 0.75];
const UNLOADED = { playing: false, seconds: 0, duration: 0 };

/** Fetches nothing until it is played, so that a chat full of recordings opens at once. */
export function VoiceMessage({ audioId }: { audioId: string }) {
  const address = path`/api/voice/${audioId}`;
  const { playing, seconds, duration, speed } = useClip(
    useShallow((clip) => (clip.address === address ? clip : { ...UNLOADED, speed: clip.speed })),
  );
  const nextSpeed = SPEEDS[SPEEDS.indexOf(speed) + 1] ?? 1;
  return (
    <div className="voice-message">
      <IconButton
        icon={playing ? Pause : Play}
        label={playing ? "Pause recording" : "Play recording"}
        className="small"
        onClick={() => (playing ? pauseClip() : playRecording(address))}
      />
      <Slider
        min={0}
        aria-label="Position"
        aria-valuetext={`${formatClock(seconds)} of ${formatClock(duration)}`}
        max={duration || 1}
        step={0.1}
        value={seconds}
        disabled={duration === 0}
        onChange={(event) => seekRecording(address, event.target.valueAsNumber)}
      />
      <span>{duration > 0 ? formatClock(seconds || duration) : "Voice"}</span>
      <button
        type="button"
        className="icon-button small"
        aria-label={`Speed ${speed}×`}
        title="Change speed"
        onClick={() => setRecordingSpeed(nextSpeed)}
      >
        {speed}×
      </button>
      <a
        className="icon-button small"
        href={address}
        download={`voice-${audioId}.wav`}
        aria-label="Download recording"
        title="Download recording"
      >
        <Download />
      </a>
    </div>
  );
}
