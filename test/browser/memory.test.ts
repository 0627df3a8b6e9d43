import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { formOf } from "../support/app.ts";
import { JOURNAL_LINE, scriptUpkeep, tellRepeats } from "./support/upkeep.ts";
import { eventually, openApp } from "./support/window.ts";

const listed = (page) => () => page.locator("[aria-label=Facts] .fact > :first-child").allTextContents();

test("facts are added, refiled, pinned, edited, filtered and deleted", async (context) => {
  const { page, server, button, link, field, confirm, errors } = await openApp(context);
  const stored = async () => (await server.api("GET", "/api/memory"))[0];
  await server.api("POST", "/api/game-state/sessions/Emberfall", { name: "Ranger", variant: "Long Winter" });
  await server.api("POST", "/api/memory", { content: "The horse is called Biscuit", scope: "session" });
  await link("Memory").click();
  await page.getByRole("list", { name: "Facts" }).getByText("Unassigned").waitFor();

  await button("Pin fact").click();
  await page.getByRole("button", { name: "Pin fact", pressed: true }).waitFor();
  await button("Edit fact").click();
  await field("Fact").fill("The horse is called Éclair");
  await field("Category").selectOption("family");
  await confirm("Save");
  expect(await stored()).toMatchObject({
    content: "The horse is called Éclair",
    category: "family",
    unassigned: true,
  });
  for (const [label, place] of [
    ["You, in every game", { scope: "user", unassigned: false }],
    ["Emberfall · Long Winter modpack", { scope: "game", variant: "Long Winter" }],
    ["Emberfall", { scope: "game", variant: null }],
    ["Emberfall · Ranger", { scope: "session", process: "Emberfall" }],
  ]) {
    await button("Edit fact").click();
    await field("Belongs to").selectOption({ label });
    await confirm("Save");
    expect(await stored()).toMatchObject({ ...place, pinned: true, category: "family" });
  }

  await page.getByRole("textbox", { name: "New fact" }).fill("Hates spoilers");
  await page.keyboard.press("Enter");
  await eventually(listed(page)).toEqual(["Hates spoilers", "The horse is called Éclair"]);
  await page.getByLabel("Scope").selectOption("user");
  await eventually(listed(page)).toEqual(["Hates spoilers"]);
  await page.getByLabel("Search facts").fill("eclair horse");
  await button("Clear them").click();
  await page.getByLabel("Game", { exact: true }).selectOption("Emberfall");
  await eventually(listed(page)).toEqual(["The horse is called Éclair"]);
  await button("Delete fact").click();
  await confirm("Delete");
  await eventually(server.facts).toEqual(["Hates spoilers"]);
  expect(errors).toEqual([]);
});

test("a fact leads to the very message that told it, far back in another chat", async (context) => {
  const { page, server, say, status, button, link, questions, replies, errors } = await openApp(context);
  await say("Remember that my horse is called Biscuit");
  await page
    .getByRole("list", { name: "Tools used" })
    .getByText(/Remember: .*Biscuit/)
    .waitFor();
  await replies.getByText(/remember that/).waitFor();
  await status("Ready");
  await button("New chat").click();
  const [chat] = (await server.api("GET", "/api/chats")).chats;
  const later = Array.from({ length: 200 }, (_, index) => ({ role: "user", content: `Line ${index}` }));
  await server.api("PUT", `/api/chats/${chat.id}`, { messages: [...chat.messages, ...later] });

  await link("Memory").click();
  await button("Why do you know this?").click();
  await page.getByRole("blockquote").getByText("Remember that my horse is called Biscuit").waitFor();
  await link("Show in the chat").click();
  await page.locator("article:focus", { hasText: "my horse is called Biscuit" }).waitFor();
  expect(await questions.count()).toBeLessThan(60);
  await button("Show later messages").click();
  await questions.getByText("Line 80").waitFor();
  await button("Go to the latest message").click();
  await questions.getByText("Line 199").waitFor();
  expect(errors).toEqual([]);
});

test("facts are exported, deleted by scope once confirmed, and imported again", async (context) => {
  const { page, server, button, link, tab, confirm, errors } = await openApp(context);
  await server.api("POST", "/api/memory", { content: "Hates spoilers" });
  await server.api("POST", "/api/memory", { content: "Plays on hard", process: "Emberfall" });
  await link("Memory").click();
  await tab("Manage").click();
  const [download] = await Promise.all([page.waitForEvent("download"), link("Export").click()]);
  const file = {
    name: download.suggestedFilename(),
    mimeType: "text/markdown",
    buffer: readFileSync(await download.path()),
  };
  expect(file.name).toMatch(/\.md$/);

  await button("Delete all facts about games").click();
  await confirm("Cancel");
  await button("Delete all facts about you").click();
  await confirm("Delete");
  await eventually(server.facts).toEqual(["Plays on hard"]);

  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button("Import").click()]);
  await chooser.setFiles(file);
  await page.getByText("Added 1 fact. Skipped 1 duplicate.").waitFor();
  expect((await server.facts()).sort()).toEqual(["Hates spoilers", "Plays on hard"]);
  expect(errors).toEqual([]);
});

test("the constellation is still, comes out the same twice, and is explored by pointer or keyboard", async (context) => {
  const { page, server, button, link, tab, errors } = await openApp(context);
  for (const [content, category] of [
    ["Owes Maren forty gold", "events"],
    ["Wants to find Maren's brother", "plans"],
    ["Prefers a bow", "preferences"],
  ])
    await server.api("POST", "/api/memory", { content, category });
  await link("Memory").click();
  await tab("Constellation").click();
  const stars = page.locator(".sky-star");
  const places = () =>
    stars.evaluateAll((all) => all.map((star) => star.textContent + star.getAttribute("transform")));
  await stars.first().waitFor();
  const before = await places();
  await page.reload();
  await eventually(places).toEqual(before);
  expect(await page.locator(".sky").evaluate((sky) => sky.getAnimations({ subtree: true }).length)).toBe(0);

  const chosen = page.getByRole("region", { name: "Chosen star" });
  await stars.filter({ hasText: "Owes Maren" }).click();
  await chosen.getByRole("button", { name: /brother.*shares “Maren”/ }).click();
  await chosen.getByRole("button", { name: /^Owes Maren/ }).waitFor();

  await page.getByText("Preferences · 1 fact").press("Enter");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await page.locator("[aria-label='Chosen star']:focus", { hasText: "Prefers a bow" }).waitFor();
  await button("Close").press("Enter");
  await page.locator("button:focus", { hasText: "Prefers a bow" }).waitFor();
  expect(errors).toEqual([]);
});

test("tidying says why it failed, then lists its edit, writes the journal and is undone", async (context) => {
  const { page, server, button, link, tab } = await openApp(context);
  await tellRepeats(server);
  await link("Memory").click();
  await tab("Tidy-ups").click();
  server.llm.think = { status: 500, error: "Out of memory" };
  await button("Tidy now").click();
  await page
    .getByRole("alert")
    .getByText(/Out of memory/)
    .waitFor();

  scriptUpkeep(server.llm);
  await button("Tidy now").click();
  await page.getByRole("deletion").getByText("I have a horse that is called Biscuit").waitFor();
  expect(await server.facts()).toHaveLength(2);
  await button("Undo").click();
  await page.getByText("No tidy-ups yet").waitFor();
  expect(await server.facts()).toHaveLength(3);
  await tab("Journal").click();
  await page.getByText(JOURNAL_LINE).waitFor();
});

test("a large import is drawn a page at a time, and searched whole", async (context) => {
  const { page, server, button, link, errors } = await openApp(context);
  await link("Memory").click();
  await page.getByText("Nothing remembered yet").waitFor();
  const lines = Array.from({ length: 150 }, (_, index) => `- Opened chest c${index}x`);
  await server.api("POST", "/api/memory/import", formOf({ file: new File([lines.join("\n")], "chests.md") }));

  await page.getByText("150 facts").waitFor();
  expect(await listed(page)()).toHaveLength(50);
  await button("Show older facts").click();
  await eventually(listed(page)).toHaveLength(100);
  await page.getByLabel("Search facts").fill("c7x");
  await eventually(listed(page)).toEqual(["Opened chest c7x"]);
  expect(errors).toEqual([]);
});
