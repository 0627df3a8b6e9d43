import axe from "axe-core";
import { expect, test } from "vitest";
import { scriptUpkeep, tellRepeats } from "./support/upkeep.ts";
import { openApp } from "./support/window.ts";

const UNBROKEN = "Unbroken".repeat(24);
const RICH_REPLY = `Try this:\n\n- [a map](https://example.com)\n- \`${UNBROKEN}\`\n\n| Item | Cost |\n|-|-|\n| Sword | 40 |`;

/** Runs in the page. */
async function findProblems() {
  const { violations } = await window.axe.run();
  const overflowing = [
    document.documentElement,
    ...document.querySelectorAll(".page, dialog, .game-bar"),
  ].filter((element) => element.scrollWidth > element.clientWidth);
  return [
    ...violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(", ")}`),
    ...overflowing.map((element) => `scrolls sideways: ${element.className}`),
  ];
}

test.for([
  [1920, 1080],
  [1280, 720],
  [390, 844],
])(
  "at %ix%i no view has an axe finding, sideways scrolling or a console error",
  async ([width, height], context) => {
    const { page, server, button, link, tab, confirm, say, replies, errors } = await openApp(context, {
      settings: { onboarded: false },
      window: { viewport: { width, height }, reducedMotion: "reduce" },
    });
    await page.evaluate(axe.source);
    async function check(view) {
      await page.locator(".loading").first().waitFor({ state: "detached" });
      expect(await page.evaluate(findProblems), view).toEqual([]);
    }

    for (const next of ["Skip for now", "Continue", "Continue", "Start chatting"]) {
      await button(next).waitFor();
      await check(`the guide, before "${next}"`);
      await button(next).click();
    }
    await page.getByText("What are we playing?").waitFor();
    await check("an empty chat");

    server.llm.reply(RICH_REPLY);
    await say(UNBROKEN);
    await replies.getByText(/to first word/).click();
    await check("a chat");
    if (width < 800) await button("Menu").click();
    await button(/^Delete /).press("Enter");
    await check("a dialog");
    await button("Cancel").click();

    if (width < 800) await button("Close menu").click();

    async function checkDialog(opener) {
      await button(opener).first().click();
      await check(`the dialog of "${opener}"`);
      await confirm(/^(Cancel|Close)$/);
    }
    const run = `/api/game-state/sessions/${UNBROKEN}/default`;
    const tell = (content) => server.api("POST", "/api/memory", { content, scope: "session" });
    await tell(UNBROKEN);
    await server.api("PUT", "/api/game-state/current", { process: UNBROKEN });
    await server.api("PUT", `${run}/variant`, { variant: UNBROKEN });
    const checkpoint = await server.api("POST", `${run}/checkpoints`, { name: UNBROKEN });
    await tell("Fell off the bridge");
    await server.api("POST", `${run}/rewind`, { to: checkpoint.id });
    await checkDialog(/First playthrough/);
    await link("Timeline").click();
    await page.getByText("Lost in a rewind").waitFor();
    await check("a timeline");
    await checkDialog("Rewind");
    await link("All games").click();
    await page.getByRole("list", { name: "Games" }).waitFor();
    await check("Games");

    scriptUpkeep(server.llm);
    await tellRepeats(server);
    await server.api("POST", "/api/memory/consolidations");
    await page.goto(`${server.url}/#/memory`);
    await button("Edit fact").first().waitFor();
    await check("Facts");
    await checkDialog("Edit fact");
    await checkDialog("Why do you know this?");
    await tab("Constellation").click();
    await page.locator(".fold summary").first().click();
    await page.locator(".star-list button").first().click();
    await check("Constellation");
    for (const [name, shown] of [
      ["Journal", ".journal-text"],
      ["Tidy-ups", ".tidy-edit"],
      ["Manage", "text=Start afresh"],
    ]) {
      await tab(name).click();
      await page.locator(shown).first().waitFor();
      await check(name);
    }

    await page.goto(`${server.url}/#/settings`);
    await page.getByRole("tablist", { name: "Settings" }).waitFor();
    for (const name of await page.getByRole("tab").allTextContents()) {
      await page.getByRole("tab", { name }).click();
      await page.getByRole("tabpanel", { name }).waitFor();
      for (const fold of await page.locator(".fold summary").all()) await fold.click();
      await check(name);
    }
    expect(errors).toEqual([]);
  },
);
