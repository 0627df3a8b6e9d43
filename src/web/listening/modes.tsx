import "./modes.css";
import { AudioLines, Ear, Hand, Keyboard, type LucideIcon, MessageCircle } from "lucide-react";
import type { ListeningMode } from "../../protocol/socket.ts";
import { useSaveSettings, useSetting, useSettingDescription } from "../api/settings.ts";
import { notifyError } from "../conversation/notices.ts";
import { FixedNote } from "../settings/field.tsx";

const MODES: { mode: ListeningMode; icon: LucideIcon; label: string; help: string }[] = [
  {
    mode: "wake_word",
    icon: Ear,
    label: "Wake word",
    help: "Pip sleeps until called, so you can talk to teammates.",
  },
  { mode: "handsfree", icon: AudioLines, label: "Hands-free", help: "Just talk. Best when you play alone." },
  {
    mode: "single_command",
    icon: MessageCircle,
    label: "Single command",
    help: "Say the wake phrase before every request.",
  },
  {
    mode: "push_to_talk",
    icon: Hand,
    label: "Push to talk",
    help: "Hold the button, or Space, while you speak.",
  },
  { mode: "typing", icon: Keyboard, label: "Typing", help: "The microphone stays closed." },
];

function useMode() {
  const stored = useSetting("handsfree_mode");
  const setting = useSettingDescription("handsfree_mode");
  const save = useSaveSettings();
  return {
    setting,
    chosen: save.isPending ? String(save.variables.handsfree_mode) : stored,
    fixed: Boolean(setting?.fixed_by),
    choose: (mode: string) => save.mutate({ handsfree_mode: mode }, { onError: notifyError }),
  };
}

export function ModeSelect() {
  const { chosen, fixed, choose } = useMode();
  return (
    <select
      className="input"
      aria-label="How you talk"
      value={chosen}
      disabled={fixed}
      onChange={(event) => choose(event.target.value)}
    >
      {MODES.map(({ mode, label }) => (
        <option key={mode} value={mode}>
          {label}
        </option>
      ))}
    </select>
  );
}

export function ModeCards() {
  const { setting, chosen, fixed, choose } = useMode();
  return (
    <fieldset className="modes stack tight" disabled={fixed}>
      <legend className="visually-hidden">How you talk</legend>
      {MODES.map(({ mode, icon: Icon, label, help }) => (
        <label key={mode}>
          <Icon />
          <span className="grow">
            <span className="row">
              {label} {mode === "wake_word" && <span className="badge accent">Recommended</span>}
            </span>
            <span className="help">{help}</span>
          </span>
          <input type="radio" name="mode" checked={mode === chosen} onChange={() => choose(mode)} />
        </label>
      ))}
      {setting && <FixedNote setting={setting} />}
    </fieldset>
  );
}
