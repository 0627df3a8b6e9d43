/** Facts as a Markdown file that a person can read and edit. What a heading or item cannot say is in a comment. */
import { fromMarkdown } from "mdast-util-from-markdown";
import { z } from "zod";
import { Fault } from "../../core/fault.ts";
import { LIMITS } from "../../protocol/common.ts";
import { Category, type Fact } from "../../protocol/memory.ts";
import { type Game, Name, Process } from "../../protocol/playthroughs.ts";

const Details = z
  .object({
    process: Process,
    id: Name.max(128),
    variant: Name,
    at: z.iso.datetime(),
    pinned: z.boolean(),
    unassigned: z.boolean(),
  })
  .partial();
type Details = z.infer<typeof Details>;

interface Heading extends Details {
  name: string;
}

export interface WrittenFact extends Details {
  content: string;
  category?: Category;
  game?: Heading;
  modpack?: Heading;
  playthrough?: Heading;
}

interface Node {
  type: string;
  value?: string;
  depth?: number;
  children?: Node[];
  position?: { start: { line: number } };
}

const FRONT_MATTER = /^---\r?\n(?:[\w-]+:.*\r?\n(?:[ -].*\r?\n)*)+---\r?\n/;
/** Real lists nest three or four deep, and the parser slows badly on hundreds. */
const TOO_DEEP = /^(?:[ \t]*(?:>|[-*+] |\d+[.)] )){20}|^[ \t]{200}/m;
const LABEL = /^(?<kind>game|modpack|playthrough)(?:\s*[:：]|\s+[-–—]\s)\s*(?<name>.+)/is;
/** A line that is meant as a heading, and typed without its hashes or their space. */
const LOOSE_HEADING = new RegExp(
  `^(#{0,6})(?=[*_]{0,2}(?:(game|modpack|playthrough)[*_]{0,2}[:：][*_ ]*\\S|(?:${Category.options.join("|")})[:*_ ]*\\r?$))`,
  "gim",
);
const LOOSE_DEPTHS = new Map(Object.entries({ game: 2, modpack: 4, playthrough: 5 }));
/** Stands for a line break that is meant, as against a line that was wrapped. */
const BREAK = "\u2028";

const escaped = (text: string) =>
  text
    .replace(/[\\`*_[\]<>&#|~^]|^[-+=]|(?<=^\d+)[.)]/g, "\\$&")
    .replace(/\r\n?|\n/g, "<br>")
    .replaceAll("\u00a0", "&nbsp;")
    .replaceAll("\0", " ");

function comment(details: Details): string {
  const json = JSON.stringify(details).replace(/[<>]/g, (sign) => `\\u00${sign.charCodeAt(0).toString(16)}`);
  return `<!-- ${json} -->`;
}

function listed(facts: Fact[], depth: number): string[] {
  return Category.options.flatMap((category) => {
    const items = facts
      .filter((fact) => fact.category === category)
      .map(
        ({ content, event_at: at, pinned, unassigned }) =>
          `- ${escaped(content)} ${comment({ at, ...(pinned && { pinned }), ...(unassigned && { unassigned }) })}`,
      );
    const title = category.replace(/^./, (first) => first.toUpperCase());
    return items.length > 0 ? [`${"#".repeat(depth)} ${title}`, items.join("\n")] : [];
  });
}

export function writeMarkdown(facts: Fact[], games: Game[]): string {
  const byGame = Map.groupBy(facts, (fact) => fact.process);
  const blocks = games.flatMap(({ process, title, sessions }) => {
    const own = byGame.get(process) ?? [];
    const byModpack = Map.groupBy(
      own.filter(({ scope }) => scope === "game"),
      (fact) => fact.variant,
    );
    return [
      `## Game: ${escaped(title)} ${comment({ process })}`,
      ...listed(byModpack.get(null) ?? [], 3),
      ...[...byModpack].flatMap(([variant, some]) =>
        variant ? [`### Modpack: ${escaped(variant)}`, ...listed(some, 4)] : [],
      ),
      ...sessions.flatMap(({ session_id: id, name, variant }) => [
        `### Playthrough: ${escaped(name)} ${comment({ id, variant: variant ?? undefined })}`,
        ...listed(
          own.filter((fact) => fact.session_id === id),
          4,
        ),
      ]),
    ];
  });
  return `${["# Tagalong memory", "## You", ...listed(byGame.get(null) ?? [], 3), ...blocks].join("\n\n")}\n`;
}

function textOf({ type, value = "", children }: Node): string {
  if (type === "html") return /^<br\s*\/?>$/i.test(value) ? BREAK : value.startsWith("<!--") ? "" : value;
  return type === "break" ? "\n" : (children?.map(textOf).join("") ?? value);
}

function detailsOf({ children = [], position }: Node): Details {
  const json = children
    .map(({ type, value = "" }) => type === "html" && /^<!-- (\{.*\}) -->$/.exec(value)?.[1])
    .find(Boolean);
  try {
    return json ? Details.parse(JSON.parse(json)) : {};
  } catch {
    throw new Fault(
      "input",
      "bad_markdown",
      `The comment on line ${position?.start.line} is damaged. Delete it, and import the file again.`,
    );
  }
}

/** Every list item is a fact, and so is each line of other text. Headings say where they belong. */
export function readMarkdown(markdown: string): WrittenFact[] {
  if (TOO_DEEP.test(markdown))
    throw new Fault(
      "too_large",
      "too_deep",
      "The file's lists or quotes nest 20 deep or more. Flatten them.",
    );
  const facts: WrittenFact[] = [];
  let headings: (Heading & { depth: number })[] = [];

  function under(kind: string): Heading | undefined {
    const heading = headings.findLast(({ name }) => LABEL.exec(name)?.groups?.kind?.toLowerCase() === kind);
    const name = LABEL.exec(heading?.name ?? "")?.groups?.name?.slice(0, 200);
    return name ? { ...heading, name } : undefined;
  }

  function take(node: Node, inList: boolean): void {
    const [game, modpack, playthrough] = ["game", "modpack", "playthrough"].map(under);
    const category = headings
      .map(({ name }) => Category.safeParse(name.toLowerCase().replace(/\s*:$/, "")).data)
      .findLast(Boolean);
    const line = node.position?.start.line;
    const details = detailsOf(node);
    // Outside a list, a line in lower case carries on a sentence that began with a capital.
    const newFact = /^\p{Ll}/u.test(textOf(node)) ? /\r?\n/ : /\r?\n(?=\P{Ll}|i\b)/u;
    for (const text of inList ? [textOf(node)] : textOf(node).split(newFact)) {
      const content = text
        .replace(/[ \t]*\r?\n[ \t]*/g, " ")
        .replaceAll(BREAK, "\n")
        .trim();
      if (!(details.at ? /\S/ : /[\p{L}\p{N}\p{So}]/u).test(content)) continue;
      if (content.length > LIMITS.factChars)
        throw new Fault(
          "too_large",
          "fact_too_long",
          `Line ${line} is longer than ${LIMITS.factChars} characters. Split it into list items.`,
        );
      if ((modpack || playthrough) && !game)
        throw new Fault(
          "input",
          "bad_markdown",
          `Line ${line} is under no game. Put a "Game: NAME" heading above its own.`,
        );
      facts.push({ ...details, content, category, game, modpack, playthrough });
    }
  }

  function visit(node: Node, inList: boolean): void {
    if (node.type === "heading") {
      const depth = node.depth ?? 1;
      headings = [
        ...headings.filter((above) => above.depth < depth),
        { ...detailsOf(node), name: textOf(node).trim(), depth },
      ];
    } else if (/^(?:paragraph|code|html)$/.test(node.type)) take(node, inList);
    else for (const child of node.children ?? []) visit(child, inList || node.type === "listItem");
  }

  // Other note-taking tools add front matter, tick boxes, [[links]] and ^ids.
  const plain = markdown
    .replace(FRONT_MATTER, (matter) => matter.replace(/[^\n]/g, ""))
    .replaceAll("\u00a0", " ")
    .replace(
      LOOSE_HEADING,
      (_, hashes: string, kind = "") => `${hashes || "#".repeat(LOOSE_DEPTHS.get(kind.toLowerCase()) ?? 6)} `,
    )
    .replace(/^([ \t]*)(?:[-*+•] +\[[ xX]\]|•) +/gm, "$1- ")
    .replace(/\[\[([^\]\n]{1,200})\]\]/g, "$1")
    .replace(/ \^\w+(?=\r?$)/gm, "");
  visit(fromMarkdown(plain), false);
  return facts;
}
