import { Mic } from "lucide-react";
import { useOnline } from "../api/connection.ts";
import { useSetting } from "../api/settings.ts";
import { closeMicrophone, isOpenMicrophoneMode, openMicrophone, setTalkHeld } from "../audio/control.ts";
import { useLevels } from "../audio/levels.ts";
import { useMicrophone } from "../audio/microphone.ts";
import { useServerState } from "../conversation/state.ts";
import { IconButton } from "../ui/icon-button.tsx";

const letGo = () => setTalkHeld(false);

export function MicrophoneButton() {
  const mode = useSetting("handsfree_mode");
  const { open, held } = useMicrophone();
  const online = useOnline();
  const on = mode === "push_to_talk" ? held : open;
  // The ring follows speech only: a room's noise would have it repainting all day beside the game.
  const hearing = useServerState((state) => state.activity === "hearing");
  const level = useLevels((levels) => (on && (held || hearing) ? levels.microphone : 0));
  const shared = {
    icon: Mic,
    className: "composer-microphone",
    style: { boxShadow: `0 0 0 ${level * 7}px #74d3a440` },
    disabled: !online && !on,
    "aria-pressed": on,
  };

  if (isOpenMicrophoneMode(mode))
    return <IconButton {...shared} label="Microphone" onClick={open ? closeMicrophone : openMicrophone} />;
  if (mode !== "push_to_talk") return null;
  return (
    <IconButton
      {...shared}
      label="Hold to talk"
      data-space-talks
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        setTalkHeld(true);
      }}
      onLostPointerCapture={letGo}
      // A long press on a phone would open a menu and end the hold.
      onContextMenu={(event) => event.preventDefault()}
    />
  );
}
