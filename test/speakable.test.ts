import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createReplyFilter } from "../src/agent/reply-filter/index.ts";
import { createChunker, speakableSentences } from "../src/voice/speakable/index.ts";
import { needData } from "./support/needs.ts";

const SEEDED = { seed: 6692, numRuns: 400 };

/** Runs both stages as a turn does. Neighbouring text parts are joined, since they follow the cuts. */
function run(pieces, pronunciations = "") {
  const filter = createReplyFilter(["remember", "set_volume"]);
  const chunker = createChunker({ pronunciations });
  const parts = [];
  const chunks = [];
  for (const part of [...pieces.flatMap((piece) => filter.push(piece)), ...filter.end()]) {
    if (part.type === "text") chunks.push(...chunker.push(part.text));
    if (part.type === "tool_call") chunks.push(...chunker.flush());
    if ("text" in part && parts.at(-1)?.type === part.type) parts.at(-1).text += part.text;
    else parts.push({ ...part });
  }
  chunks.push(...chunker.flush());
  const shown = parts.map((part) => (part.type === "text" ? part.text : "")).join("");
  return { parts, chunks, shown, speech: chunks.map((chunk) => chunk.speech).join(" ") };
}

/** Offsets are UTF-16 units, so cuts fall inside surrogate pairs too. */
const cuttings = fc.array(fc.nat(), { maxLength: 30 });
function cut(text, offsets) {
  const points = [0, ...offsets.map((offset) => offset % (text.length + 1)).sort((a, b) => a - b)];
  return points.map((point, index) => text.slice(point, points[index + 1]));
}

function expectInOrder(speech, phrases) {
  let from = 0;
  for (const phrase of phrases) {
    expect(speech.slice(from)).toContain(phrase);
    from = speech.indexOf(phrase, from) + phrase.length;
  }
}

describe("public data", () => {
  const load = (context, name) => JSON.parse(readFileSync(needData(context, name), "utf8"));

  test("each speakable case is said properly, however it is cut", (context) => {
    for (const { chunks, heard, never } of load(context, "speakable.json").cases) {
      const result = run(chunks);
      expectInOrder(result.speech, heard);
      for (const phrase of never) expect(result.speech).not.toContain(phrase);
      expect(run(chunks.join("").split(""))).toEqual(result);
      expect(run([chunks.join("")])).toEqual(result);
    }
  });

  test("sentences follow 44 of the 48 golden rules", (context) => {
    const rules = load(context, "golden-rules/golden_rules_en.json");
    const failing = rules.filter(({ input, expected }) => {
      const ends = speakableSentences(input, { pronunciations: "" }).map((chunk) => chunk.end);
      const sentences = ends.map((end, index) => input.slice(ends[index - 1] ?? 0, end).trim());
      return JSON.stringify(sentences) !== JSON.stringify(expected);
    });
    expect(rules).toHaveLength(48);
    expect(failing.map((rule) => rule.name)).toEqual([
      // "6 P.M. Mr. Smith" and "5 a.m. Mr. Smith" differ only in grammar.
      "A.M. / P.M. as non sentence boundary and sentence boundary",
      // "item 2. The" reads like "level 2. The", whose number must be said.
      "List (period to mark list and no period to end item)",
      // Its end is found, but at 39 words the sentence is also divided at a comma.
      "Ellipsis as sentence boundary (standard ellipsis rules)",
      // The silent dots go with the first sentence instead of the second.
      "4-dot ellipsis",
    ]);
  });

  test("no streamed chunk of a golden rule ends inside an abbreviation or a number", (context) => {
    for (const { input } of load(context, "golden-rules/golden_rules_en.json")) {
      for (const { end } of run(input.split("")).chunks) {
        expect(input.slice(0, end)).not.toMatch(/\b(?:Mr|Mt|St|p|Jonas E|Albert I|N°)\.$/);
        expect(input.slice(end - 1, end + 1)).not.toMatch(/^[\w.]\w$/);
      }
    }
  });
});

const SAID = [
  ["Go left.", "Go left"],
  ["That was *really* close!", "That was really close"],
  ["Use **fire**, then run.", "Use fire, then run"],
  ["Dr. Li has 1,250 gold.", "Dr. Li has 1,250 gold"],
  ["Press [E] now.", "Press E now"],
  ["Read [the guide](https://zzz.test/a_(b)).", "Read the guide"],
  ["Take the key (the red one).", "Take the key (the red one)"],
  ["Play *Elden Ring* (level 12), e.g. today.", "Play Elden Ring (level 12)"],
  ["Go left.Then rest.", "Then rest"],
  ["先去左边。", "先去左边"],
  ["𠮷野家に行こう。", "𠮷野家に行こう"],
];
const UNSAID = [
  "<think>zzz. *zzz*</think>",
  "[THINK]zzz[/THINK]",
  "<|channel|>analysis<|message|>zzz<|end|>",
  "[A:zzz|zzz]",
  "[ACTION:zzz|side=zzz]",
  '<tool_call>{"name":"remember","arguments":{"fact":"zzz"}}</tool_call>',
  '<tool_call>{"name":"remember","arguments":{"zzz</tool_call>',
  "<function=remember><parameter=fact>zzz</parameter></function>",
  '{"name": "remember", "parameters": {"fact": "zzz"}}',
  'remember(fact="zzz")',
  '<remember fact="zzz"/>',
  '<remember>{"fact":"zzz"}</remember>',
  'Action: remember\nAction Input: {"fact":"zzz"}',
  'functools[{"name":"remember","arguments":{"fact":"zzz"}}]',
  'web_search(query="zzz")',
  "◁think▷zzz◁/think▷",
  "[emotion:zzz]",
  "[EMOTE:zzz]",
  "[gesture: zzz]",
  "[happy]",
  "*nods zzz 3 times*",
  "(Zzz grins)",
  "\nCode:\n\n    zzz zzz\n",
  "zzz.ca",
  "mods.zzz.me",
  "Zzz.Com",
  "*sighs zzz*",
  "(laughs zzz)",
  "[whispers zzz]",
  "![zzz](https://zzz.test/zzz.png)",
  "https://zzz.test/zzz?zzz=1",
  "zzz@zzz.org",
  '<img alt="zzz">',
  "\n```zzz\nzzz. zzz\n```\n",
  "`zzz --zzz`",
  "🎉",
  "👨‍👩‍👧",
  ":)",
  "<|im_end|>",
];
const FRAGMENTS = [
  ...String.raw`< > </ <| |> [ ] ( ) { } " ' * ** _ ~ # - | \ / : ; , . ... ! ? — 。 & = + @ <think> </think>
    [A: <tool_call> </tool_call> {"name": "remember" remember( <function= http:// .com sighs Dr and the Go
    <remember </remember> Action: Input: functools ◁think▷ [happy] a_b( left HP 1. 2. 3 x 😀 𠮷 先 ก ่`.split(
    /\s+/,
  ),
  ..."`,```,    , , , ,\n,\r\n,\u200d".split(","),
];

describe("any cutting of the stream", () => {
  test("says every sentence, in order, and nothing that is forbidden", async () => {
    const sentences = fc.array(
      fc.tuple(fc.array(fc.constantFrom(...UNSAID), { maxLength: 3 }), fc.constantFrom(...SAID)),
      { minLength: 1, maxLength: 5 },
    );
    const property = fc.property(sentences, fc.constantFrom(" ", "\n", "\n\n"), cuttings, (all, gap, at) => {
      const text = all.flatMap(([unsaid, [written]]) => [...unsaid, written]).join(gap);
      const result = run(cut(text, at));
      expect(result).toEqual(run([text]));
      expect(result.speech).not.toMatch(
        /zzz|remember|happy|search|functools|[*<>[\]{}`|\p{Extended_Pictographic}]/iu,
      );
      expect(result.shown).not.toMatch(/think|\[A:|ACTION|tool_call|remember|<\||^\s|\S {2}/i);
      expectInOrder(
        result.speech,
        all.map(([, [, heard]]) => heard),
      );
    });
    await fc.assert(property, SEEDED);
  });

  test("gives the same well-formed parts and chunks for jumbled text", async () => {
    const jumble = fc.array(
      fc.oneof(fc.constantFrom(...FRAGMENTS), fc.string({ unit: "grapheme", maxLength: 2 })),
      {
        maxLength: 60,
        size: "max",
      },
    );
    const property = fc.property(jumble, cuttings, (fragments, offsets) => {
      const text = fragments.join("");
      const list = "Go left = veer\n3x = thrice";
      const whole = run([text], list);
      expect(run(cut(text, offsets), list)).toEqual(whole);
      expect(run(text.split(""), list)).toEqual(whole);
      for (const [index, { speech, end }] of whole.chunks.entries()) {
        expect(speech).toMatch(/[\p{L}\p{N}]/u);
        expect(speech.isWellFormed() && whole.shown.slice(0, end).isWellFormed()).toBe(true);
        expect(end).toBeGreaterThanOrEqual(whole.chunks[index - 1]?.end ?? 1);
        expect(end).toBeLessThanOrEqual(whole.shown.length);
      }
    });
    await fc.assert(property, { ...SEEDED, numRuns: 1000 });
  });
});

test.each([
  "a",
  "[",
  "*a ",
  "(",
  '{"name":',
  "<a ",
  "a.",
  ". ",
  "先",
  "ก",
  "remember(",
  "<remember>",
  "a_b(",
])("a model stuck repeating %j gives chunks of bounded size", (unit) => {
  const { chunks } = run([`Go left. ${unit.repeat(20_000 / unit.length)}`]);
  expect(chunks[0].speech).toBe("Go left.");
  expect(Math.max(...chunks.map((chunk) => chunk.speech.length))).toBeLessThanOrEqual(401);
});
