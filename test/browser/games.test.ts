import { expect, test } from "vitest";
import { eventually, openApp } from "./support/window.ts";

/** It would break an address that did not encode it. */
const GAME = "Fate/stay 100% #2? + 测试";

test("a game is picked from the chat, and its playthroughs are made, edited, switched and deleted", async (context) => {
  const { page, server, button, link, field, confirm, errors } = await openApp(context);
  const playing = () => server.api("GET", "/api/game-state");
  await button("Pick a game").click();
  await field("Name of the game").fill(GAME);
  await confirm("Done");
  await button(`${GAME} First playthrough`).waitFor();
  await link("Timeline").click();
  await page.reload();
  await page.getByRole("heading", { name: "First playthrough" }).waitFor();

  await link("All games").click();
  await button(`New playthrough of ${GAME}`).click();
  await field("Name").fill("Mage");
  await confirm("Start");
  await button("Edit Mage").click();
  await field("Name").fill("Frost mage");
  await field("Modpack").fill("Long Winter");
  await confirm("Save");
  expect(await playing()).toMatchObject({
    process: GAME,
    session_name: "Frost mage",
    variant: "Long Winter",
  });
  await button("Play First playthrough").click();
  await button("Play Frost mage").waitFor();

  await link("Chat").click();
  await button(`${GAME} First playthrough`).click();
  await field("Playthrough").selectOption({ label: "Frost mage" });
  await confirm("Done");
  await button(`${GAME} Frost mage · Long Winter`).click();
  await field("Game").selectOption({ label: "No game" });
  await confirm("Done");
  expect(await playing()).toMatchObject({ process: null });

  await link("Games").click();
  await button("Delete Frost mage").click();
  await confirm("Delete");
  await link("Frost mage").waitFor({ state: "detached" });
  await link("First playthrough").click();
  await page.getByText("Nothing has happened yet").waitFor();
  expect(errors).toEqual([]);
  await server.api("DELETE", `/api/game-state/sessions/${encodeURIComponent(GAME)}/default`);
  await page.getByText("That playthrough is not here").waitFor();
  await button(`Delete ${GAME}`).click();
  await confirm("Delete");
  await page.getByText("No games yet").waitFor();
  // The open timeline may ask for itself once more before the window learns that it is gone.
  expect(errors.filter((error) => !error.includes("404"))).toEqual([]);
});

test("a playthrough is marked, rewound, restored and forked, and the empty chat recaps it", async (context) => {
  const { page, server, button, link, field, confirm, errors } = await openApp(context, {
    window: { timezoneId: "Pacific/Kiritimati" },
  });
  const tell = (content) => server.api("POST", "/api/memory", { content, scope: "session" });
  const timeline = () => page.locator(".timeline-body > p").allInnerTexts();
  const shows = (...lines) =>
    eventually(async () => (await timeline()).map((line) => line.replace(/\s+/g, " ").trim())).toEqual(lines);
  await server.api("PUT", "/api/game-state/current", { process: GAME });
  await tell("I am level 11");
  await link("Timeline").click();
  await button("Checkpoint").click();
  await field("Name").fill("Bridge");
  await confirm("Mark");
  await tell("I am level 12");
  await shows("I am level 12", "Bridge", "I am level 11 Replaced");

  await button("Rewind to Bridge").click();
  await confirm("Rewind");
  await shows("Rewound to “Bridge”", "I am level 12 Lost in a rewind", "Bridge", "I am level 11");
  await button("Undo").click();
  await shows("I am level 12", "Bridge", "I am level 11 Replaced");

  await button("Fork from Bridge").click();
  await field("Name").fill("What if");
  await confirm("Fork");
  await page.getByRole("heading", { name: "What if" }).waitFor();
  await shows("Bridge", "I am level 11");
  await link("Chat").click();
  await page.getByText(/^Previously.*level 11.*Bridge/).waitFor();

  await link("Timeline").click();
  await button("Rewind").click();
  await field("Back to").selectOption({ label: "A time…" });
  await field("Time").fill("2020-03-14T20:30");
  await confirm("Rewind");
  const { session_id } = await server.api("GET", "/api/game-state");
  const { entries } = await server.api(
    "GET",
    `/api/game-state/sessions/${encodeURIComponent(GAME)}/${session_id}/timeline`,
  );
  expect(entries[0].to).toBe("2020-03-14T06:30:00.000Z");
  expect(errors).toEqual([]);
});
