import "@fontsource-variable/inter";
import "./styles/theme.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/page.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { queryClient } from "./api/queries.ts";
import { followPlayerChoices } from "./audio/control.ts";
import { followDevices } from "./audio/devices.ts";
import { runMicrophone } from "./audio/microphone.ts";
import { sharePictureWithSpokenTurns } from "./conversation/picture.ts";
import { startSession, tokenIn } from "./session.ts";
import { App } from "./shell/app.tsx";

await startSession();
addEventListener("hashchange", () => tokenIn(location.hash) && startSession());

followDevices();
runMicrophone();
followPlayerChoices();
sharePictureWithSpokenTurns();

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      <App />
    </QueryClientProvider>
  </StrictMode>,
);
