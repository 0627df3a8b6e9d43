import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { useConnection } from "../api/connection.ts";
import { settingsQuery } from "../api/queries.ts";
import { useSetting } from "../api/settings.ts";
import { Guide } from "../guide/guide.tsx";
import { useRoute } from "../route.ts";
import { SignIn, Waiting } from "./gate.tsx";
import { listenForShortcuts } from "./shortcuts.ts";
import { Workspace } from "./workspace.tsx";

export function App() {
  const connection = useConnection();
  const settings = useQuery(settingsQuery);
  const onboarded = useSetting("onboarded");
  const { view } = useRoute();
  useEffect(listenForShortcuts, []);

  if (connection === "unauthorised") return <SignIn />;
  if (!settings.data) return <Waiting query={settings} />;
  return onboarded === false || view === "guide" ? <Guide /> : <Workspace view={view} />;
}
