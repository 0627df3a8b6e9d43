import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { SETTINGS_PAGE, settingsPage } from "../../scripts/settings-doc.ts";
import { startApp } from "../support/app.ts";

test('docs/settings.md is current; "npm run docs" writes it', () => {
  expect(readFileSync(SETTINGS_PAGE, "utf8")).toBe(settingsPage());
});

test("docs/api.md names every route", async () => {
  const { paths } = await (await startApp()).api("GET", "/api/openapi.json");
  const page = readFileSync("docs/api.md", "utf8");
  expect(Object.keys(paths).filter((path) => !new RegExp(`${RegExp.escape(path)}[\`?]`).test(page))).toEqual(
    [],
  );
});
