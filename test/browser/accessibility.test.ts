import axe from "axe-core";
import { expect, test } from "vitest";
import { openApp } from "./support/window.ts";

const UNBROKEN = "Unbroken".repeat(24);
const RICH_REPLY = `Try this:\n\n- [a map](https://example.com)\n- \`${UNBROKEN}\`\n\n| Item | Cost |\n|-|-|\n| Sword | 40 |`;

/** Runs in the page. */
async function findProblems() {
  const { violations } = await window.axe.run();
  const overflowing = [document.documentElement, ...document.querySelectorAll(".page")].filter(
    (element) => element.scrollWidth > element.clientWidth,
  );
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
    const { page, server, button, say, replies, errors } = await openApp(context, {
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

    await server.api("POST", "/api/memory", { content: UNBROKEN });
    await page.getByRole("link", { name: "Memory" }).click();
    await button("Edit fact").waitFor();
    await check("Memory");

    await page.goto(`${server.url}/#/settings`);
    await page.getByRole("tablist").waitFor();
    for (const name of await page.getByRole("tab").allTextContents()) {
      await page.getByRole("tab", { name }).click();
      await page.getByRole("tabpanel", { name }).waitFor();
      for (const fold of await page.locator(".fold summary").all()) await fold.click();
      await check(name);
    }
    expect(errors).toEqual([]);
  },
);
