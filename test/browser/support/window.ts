import { join } from "node:path";
import { expect } from "vitest";
import { launchBrowser } from "../../support/browser.ts";
import { startServer } from "./server.ts";

export const FIXTURES = join(import.meta.dirname, "../../fixtures");
/** Only a bound on a failing test: nothing here measures speed. */
const PATIENCE_MS = 60_000;

export const eventually = (read) => expect.poll(read, { timeout: PATIENCE_MS });

/** Runs in the page: keeps what reaches the speakers, and every microphone track that is opened. */
function installProbes() {
  const probe = { speakers: [], tracks: [] };
  window.probe = probe;
  const { connect } = AudioNode.prototype;
  AudioNode.prototype.connect = function (target, ...rest) {
    if (target instanceof AudioDestinationNode) {
      probe.tap = this.context.createScriptProcessor(8_192, 1, 1);
      probe.tap.onaudioprocess = ({ inputBuffer }) =>
        probe.speakers.push(inputBuffer.getChannelData(0).slice());
      connect.call(this, probe.tap);
      connect.call(probe.tap, target);
    }
    return connect.call(this, target, ...rest);
  };
  const { getUserMedia } = MediaDevices.prototype;
  MediaDevices.prototype.getUserMedia = async function (constraints) {
    if (probe.refusal) throw new DOMException("Refused", probe.refusal);
    const stream = await getUserMedia.call(this, constraints);
    probe.tracks.push(...stream.getTracks());
    return stream;
  };
}

export async function openWindow(browser, server, { prepare, ...options } = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, ...options });
  page.setDefaultTimeout(PATIENCE_MS);
  const errors = [];
  const sent = [];
  page.on("console", (line) => line.type() === "error" && errors.push(line.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("websocket", (socket) =>
    socket.on("framesent", ({ payload }) =>
      sent.push(typeof payload === "string" ? JSON.parse(payload) : { type: "frame", bytes: payload.length }),
    ),
  );
  await page.addInitScript(installProbes);
  await prepare?.(page);
  await page.goto(`${server.url}/#token=${server.token}`);

  const button = (name) => page.getByRole("button", { name, exact: typeof name === "string" });
  const composer = page.getByRole("textbox", { name: "Message", exact: true });
  const loudBlocks = () =>
    page.evaluate(() => probe.speakers.map((block) => block.some((sample) => Math.abs(sample) > 0.02)));
  return {
    page,
    errors,
    sent,
    button,
    composer,
    questions: page.getByRole("article", { name: "You" }),
    replies: page.getByRole("article", { name: "Pip" }),
    link: (name) => page.getByRole("link", { name, exact: true }),
    tab: (name) => page.getByRole("tab", { name }),
    /** A control of the open dialog. */
    field: (label) => page.getByRole("dialog").getByLabel(label, { exact: true }),
    async confirm(action) {
      await page.getByRole("dialog").getByRole("button", { name: action, exact: true }).click();
      await page.getByRole("dialog").waitFor({ state: "detached" });
    },
    status: (label) => page.getByRole("complementary").getByText(label, { exact: true }).waitFor(),
    async say(text) {
      await composer.fill(text);
      await button("Send").click();
    },
    audibleSeconds: async () => ((await loudBlocks()).filter(Boolean).length * 8_192) / 48_000,
    isSilent: async () => !(await loudBlocks()).slice(-6).includes(true),
    openMicrophones: () =>
      page.evaluate(() =>
        probe.tracks.filter((track) => track.readyState === "live").map(({ label }) => label),
      ),
  };
}

/** A server and a window on it. `speech` names a fixture, which the microphone hears once each time it opens. */
export async function openApp(context, { speech, args, window, ...serverOptions } = {}) {
  const browser = await launchBrowser(context, [
    "--use-fake-device-for-media-stream",
    ...(speech ? [`--use-file-for-fake-audio-capture=${join(FIXTURES, "speech", speech)}%noloop`] : []),
    ...(args ?? ["--use-fake-ui-for-media-stream", "--autoplay-policy=no-user-gesture-required"]),
  ]);
  const server = await startServer(context, serverOptions);
  return { browser, server, ...(await openWindow(browser, server, window)) };
}
