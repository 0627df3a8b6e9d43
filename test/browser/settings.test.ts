import { expect, test } from "vitest";
import { eventually, openApp } from "./support/window.ts";

const FIRST_RUN = { onboarded: false, llm_provider: "embedded", custom_openai_base_url: "" };

async function openSettings(page, tab) {
  await page.getByRole("link", { name: "Settings" }).click();
  await page.getByRole("tab", { name: tab }).click();
}

test("the guide sets up a server and a way to talk, without opening the microphone", async (context) => {
  const app = await openApp(context, { settings: FIRST_RUN });
  const { page, server, button } = app;
  await button("Use a local server or a key").click();
  await page.getByLabel("Server address").fill(server.llm.url);
  await button(/Skip for now|Continue/).click();
  await page.getByRole("radio", { name: /Wake word/ }).click();
  await button("Continue").click();
  await button("Test microphone").waitFor();
  await button("Continue").click();
  await page.getByLabel("Your name").fill("Željko");
  await button("Start chatting").click();

  await page.getByText("What are we playing, Željko?").waitFor();
  await button("Any tips for a tough boss fight?").click();
  await app.replies.getByText("Okay.").waitFor();
  expect(await server.api("GET", "/api/config")).toMatchObject({
    onboarded: true,
    handsfree_mode: "wake_word",
  });
  expect(await page.evaluate(() => probe.tracks.length)).toBe(0);
  expect(app.errors).toEqual([]);
});

test("a download that fails says why, and the chat goes on offering both ways to get a model", async (context) => {
  const { page, server, button } = await openApp(context, { settings: FIRST_RUN });
  // It answers 404 to all that a hub is asked.
  await server.api("PUT", "/api/config", { hf_endpoint: server.llm.origin });
  await button(/^Download/).click();
  const downloads = page.getByRole("region", { name: "Downloads" });
  await downloads.getByText("Last download").waitFor();
  expect(await downloads.textContent()).toMatch(/Not available.*404/);

  await button("Skip the guide").click();
  await page.getByText(/A download failed. Pip needs models/).waitFor();
  await button(/^Download/).waitFor();
  await page.getByRole("link", { name: "Use a server or key" }).click();
  await page.getByLabel("Where the language model runs").waitFor();
});

test("a refused value stays beside its reason, and a key is saved but never shown", async (context) => {
  const { page, server, button } = await openApp(context);
  const config = () => server.api("GET", "/api/config");
  await openSettings(page, "Provider");
  const address = page.getByLabel("Server address");
  await address.fill("ftp://nowhere");
  await address.press("Enter");
  await page
    .getByRole("alert")
    .getByText(/starts with http/)
    .waitFor();
  expect(await address.inputValue()).toBe("ftp://nowhere");
  expect((await config()).custom_openai_base_url).toBe(server.llm.url);

  const key = page.getByLabel("API key", { exact: true });
  await key.fill("sk-secret");
  await key.press("Enter");
  await eventually(() => key.inputValue()).toBe("");
  expect((await config()).custom_openai_api_key_set).toBe(true);
  await button("Remove API key").click();
  await eventually(config).toMatchObject({ custom_openai_api_key_set: false });

  await page.getByLabel("Where the language model runs").selectOption("embedded");
  await address.waitFor({ state: "detached" });
});

test("switches and sliders save by keyboard, and the environment's values cannot be changed", async (context) => {
  const { page, server, errors } = await openApp(context, { env: { TTS_SPEED: "1.5" } });
  await openSettings(page, "Voice");
  await page.getByRole("slider", { name: "Volume" }).press("ArrowLeft");
  await page.getByRole("switch", { name: "Sound cues" }).press("Space");
  await eventually(() => server.api("GET", "/api/config")).toMatchObject({
    narration_volume: 0.95,
    sfx_enabled: false,
  });

  const speed = page.getByRole("slider", { name: "Speed" });
  expect([await speed.inputValue(), await speed.isDisabled()]).toEqual(["1.5", true]);
  await page.getByText("Set by TTS_SPEED in the environment").waitFor();
  expect(errors).toEqual([]);
});
