import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { Markdown, PlainText } from "./markdown.tsx";

const render = (text) => renderToStaticMarkup(createElement(Markdown, { text }));

test("a picture is offered as a link and never loaded", () => {
  const html = render("![the map](https://example.com/map.png?secret=1)");
  expect(html).not.toContain("<img");
  expect(html).toMatch(/<a href="https:\/\/example.com\/map.png\?secret=1"[^>]*>the map<\/a>/);
});

test.each(["javascript:alert(1)", "data:text/html,hi", "/api/chats", "#token=x", "steam://run/1"])(
  "%s is not made a link",
  (address) => {
    expect(render(`[click](${address})`)).toContain("<p>click</p>");
  },
);

test("a web link opens apart from the app and names no referrer", () => {
  expect(render("https://example.com/wiki")).toContain('target="_blank" rel="noopener noreferrer"');
});

test("HTML stays text", () => {
  expect(render("Press <kbd onclick=x>E</kbd>")).toContain("Press &lt;kbd onclick=x&gt;E&lt;/kbd&gt;");
});

test("tildes that mean “about” strike nothing out", () => {
  expect(render("deals ~5 or 10~ damage")).toContain("deals ~5 or 10~ damage");
});

test("a preview keeps the words and drops the markup", () => {
  const text = "Go **north** to [the keep](https://example.com) with `E`";
  expect(renderToStaticMarkup(createElement(PlainText, { text }))).toBe("Go north to the keep with E");
});
