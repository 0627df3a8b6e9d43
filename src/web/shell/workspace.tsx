import "./workspace.css";
import { Menu } from "lucide-react";
import { useState, useSyncExternalStore } from "react";
import { ChatView } from "../chat/chat-view.tsx";
import { GamesView } from "../games/games-view.tsx";
import { MemoryView } from "../memory/memory-view.tsx";
import { SettingsView } from "../settings/settings-view.tsx";
import { Sidebar } from "../sidebar/sidebar.tsx";
import { Stage } from "../stage/stage.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { IconButton } from "../ui/icon-button.tsx";
import { Alerts } from "./alerts.tsx";

const VIEWS = { chat: ChatView, games: GamesView, memory: MemoryView, settings: SettingsView };

const narrow = matchMedia("(width < 800px)");

function subscribeToWidth(listener: () => void) {
  narrow.addEventListener("change", listener);
  return () => narrow.removeEventListener("change", listener);
}

function Drawer() {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <>
      <IconButton icon={Menu} label="Menu" aria-haspopup="dialog" onClick={() => setOpen(true)} />
      {open && (
        <Dialog label="Menu" className="drawer" onClose={close}>
          <Sidebar onLeave={close} />
        </Dialog>
      )}
    </>
  );
}

export function Workspace({ view }: { view: keyof typeof VIEWS }) {
  const isNarrow = useSyncExternalStore(subscribeToWidth, () => narrow.matches);
  const View = VIEWS[view];
  return (
    <div className="workspace">
      {!isNarrow && <Sidebar />}
      <Stage menu={isNarrow && <Drawer />} />
      <main>
        <Alerts />
        <View />
      </main>
    </div>
  );
}
