import { expect, test } from "vitest";
import { createReplyFilter } from "./index.ts";
import { ReasoningHabit } from "./reasoning-habit.ts";

const TOOLS = ["remember", "set_volume", "stop_listening", "stay_silent"];

function collect(pieces, filter) {
  const parts = [...pieces.flatMap((piece) => filter.push(piece)), ...filter.end()];
  const ofType = (type) => parts.filter((part) => part.type === type);
  const joined = (type) => ofType(type).reduce((text, part) => text + part.text, "");
  const named = (type) => ofType(type).map(({ name, args }) => [name, args]);
  return {
    text: joined("text"),
    reasoning: joined("reasoning"),
    cues: named("cue"),
    calls: named("tool_call"),
  };
}

function filtered(reply, options) {
  const whole = collect([reply], createReplyFilter(TOOLS, options));
  expect(collect(reply.split(""), createReplyFilter(TOOLS, options))).toEqual(whole);
  return whole;
}

test.each([
  ["<think>hm</think>\n\nGo.", "hm", "Go."],
  ["<THINKING>hm</Thinking>Go.", "hm", "Go."],
  ["<reasoning>hm</think>Go.", "hm", "Go."],
  ['<thought mode="deep">hm</thought>Go.', "hm", "Go."],
  ["◁think▷hm◁/think▷Go.", "hm", "Go."],
  ["[THINK]hm[/THINK]Go.", "hm", "Go."],
  ["<analysis>hm</analysis>Go.", "hm", "Go."],
  ["<think>a<thought>b</thought>c</think>Go.", "abc", "Go."],
  ["Go.<think>never closed", "never closed", "Go."],
  ["Go.<think>hm</think>Now.", "hm", "Go. Now."],
  ["</think>\nGo.", "", "Go."],
  ["Go.<thi", "", "Go."],
  ["<think>[A:nod] remember(fact='x')</think>Go.", "[A:nod] remember(fact='x')", "Go."],
  [
    "<|channel|>analysis<|message|>hm<|end|><|start|>assistant<|channel|>final<|message|>Go.<|return|>",
    "hm",
    "Go.",
  ],
  ["<|channel>thought\nhm<channel|>Go.", "\nhm", "Go."],
  ["<|im_start|>assistant\nGo.<|im_end|></s><｜end▁of▁sentence｜>", "", "Go."],
  ['<tool_response>{"ok":true}</tool_response>Go.', "", "Go."],
])("reasoning and template tokens are taken out of %j", (reply, reasoning, text) => {
  expect(filtered(reply)).toEqual({ text, reasoning, cues: [], calls: [] });
});

test.each([
  ["Hi [A:nod], you.", "Hi, you.", [["nod", {}]]],
  [
    "[A:Smile|0.5] Hi [a: nod] you.",
    "Hi you.",
    [
      ["smile", { value: "0.5" }],
      ["nod", {}],
    ],
  ],
  ['Hi.\n\n[ACTION:wave|side="left"|n=2]\n\nGo.', "Hi.\n\nGo.", [["wave", { side: "left", n: "2" }]]],
  [
    "[Happy] Hi [emotion:sad] you [gesture: wave].",
    "Hi you.",
    [
      ["happy", {}],
      ["sad", {}],
      ["wave", {}],
    ],
  ],
  ["好[A:nod]走", "好走", [["nod", {}]]],
  ["Hi [A:nod and go on.", "Hi and go on.", []],
])("cues are taken out of %j", (reply, text, cues) => {
  expect(filtered(reply)).toMatchObject({ text, cues });
});

const CALL = '{"name":"remember","arguments":{"fact":"bows"}}';

test.each([
  `<tool_call>\n${CALL}\n</tool_call>`,
  `<tool_call>[${CALL}]</tool_call>`,
  `<tool>${CALL}</tool>`,
  `[TOOL_REQUEST]${CALL}[END_TOOL_REQUEST]`,
  `<tool_call>${CALL}`,
  `<tool_call>${CALL}}</tool_call>`,
  `<tool_call>\n\`\`\`json\n${CALL}\n\`\`\`\n</tool_call>`,
  "<tool_call>{'name': 'remember', 'arguments': {'fact': 'bows',}}</tool_call>",
  "<tool_call>\n<function=remember>\n<parameter=fact>\nbows\n</parameter>\n</function>\n</tool_call>",
  "<tool_call>remember\n<arg_key>fact</arg_key>\n<arg_value>bows</arg_value>\n</tool_call>",
  '<function=remember>{"fact":"bows"}</function>',
  `[TOOL_CALLS] [${CALL}]`,
  '[TOOL_CALLS]remember[ARGS]{"fact":"bows"}',
  '<|python_tag|>{"type":"function","name":"remember","parameters":{"fact":"bows"}}<|eom_id|>',
  '<|tool_call_start|>[remember(fact="bows")]<|tool_call_end|>',
  '<|tool_call>call:remember{fact:<|"|>bows<|"|>}<tool_call|>',
  '<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>function<｜tool▁sep｜>remember\n```json\n{"fact":"bows"}\n```<｜tool▁call▁end｜>',
  '<|channel|>commentary to=functions.remember <|constrain|>json<|message|>{"fact":"bows"}<|call|>',
  CALL,
  '<remember fact="bows"/>',
  "<remember fact='bows'></remember>",
  '<remember>\n{"fact":"bows"}\n</remember>',
  "<remember><fact>bows</fact></remember>",
  'Action: remember\nAction Input: {"fact": "bows"}',
  'Thought: worth keeping.\nAction: remember\nAction Input: ```json\n{"fact": "bows"}\n```',
  `functools[${CALL}]`,
  `\`\`\`json\n${CALL}\n\`\`\``,
  '{"arguments": {"fact": "bows"}, "name": "remember"}',
  '{"tool_calls":[{"id":"1","function":{"name":"remember","arguments":"{\\"fact\\":\\"bows\\"}"}}]}',
  'remember({"fact": "bows"})',
  "`remember(fact='bows')`",
  '```tool_code\nprint(default_api.remember(fact="bows"))\n```',
])("the call in %j is recovered", (written) => {
  const calls = [["remember", { fact: "bows" }]];
  expect(filtered(`Sure. ${written} Done.`)).toMatchObject({ text: "Sure. Done.", calls });
  expect(filtered(written)).toMatchObject({ text: "", calls });
});

test("arguments keep their types and their brackets", () => {
  const reply = `<function=set_volume><parameter=percent>50</parameter></function>
    remember(fact="it's {not} a \\"trap\\" :)", core=True) stop_listening()`;
  expect(filtered(reply).calls).toEqual([
    ["set_volume", { percent: 50 }],
    ["remember", { fact: `it's {not} a "trap" :)`, core: true }],
    ["stop_listening", {}],
  ]);
});

test.each([
  '<tool_call>{"name":"remember","arguments":{"fact":"bo</tool_call>',
  '<tool_call>{"name":"remember","arguments":{"fact":"bows"}</tool_call>',
  '<tool_call>{"name":"launch","arguments":{}}</tool_call>',
  "<tool_call>I will remember that</tool_call>",
  '{"name":"remember","arguments":{"fact" "bows"}}',
  '{"name":"remember","arguments":{"fact":"bows"\n',
  '{"name":"made_up","arguments":{}}',
  '{"name":"remember","description":"Keep a fact","parameters":{"type":"object"}}',
  'remember("bows")',
  "<remember>bows</remember>",
  "Action: search\nAction Input: bows\n",
  'functools[{"name":"made_up","arguments":{}}]',
  `remember(fact=${"[".repeat(99)}${"]".repeat(99)})`,
])("the broken call %j is dropped", (written) => {
  expect(filtered(`${written}Done.`)).toMatchObject({ text: "Done.", calls: [] });
});

test.each([
  "Press [E] or [A], then [ACTIONS] <3 if a < b.",
  "[A: attack, B: block]",
  "Pick [Sarcastic], see [happy](https://a.test) and <remember to dodge>.",
  "Action: dodge left.\nThought: maybe not.\nAction: remember\nUse functools [sic].",
  "I remember (vaguely) that you misremember(x=1). Remember: dodge.",
  '{"name": "Sword", "parameters": {"damage": 5}} {"type": "bow"} [1, 2]',
  '```json\n{"name": "sword"}\n```\n`code` and **bold**\n\n- a\n  - b  \nc',
  "<b>I <think you should go</b> 😀",
])("%j passes through", (text) => {
  expect(filtered(text)).toEqual({ text, reasoning: "", cues: [], calls: [] });
});

test.each(["Sure,", "Press [E]", "I <3", "a < b", '{"hp"', '{"name": "K', "```js\nlet", "I remembered"])(
  "%j is not held back",
  (text) => {
    expect(createReplyFilter(TOOLS).push(text)).toEqual([{ type: "text", text }]);
  },
);

test("a tag's attributes get their types, and an unclosed tag leaves the reply alone", () => {
  expect(filtered('<set_volume percent="44" /><remember fact="a > b"/><stop_listening> Bye.')).toMatchObject({
    text: "Bye.",
    calls: [
      ["set_volume", { percent: 44 }],
      ["remember", { fact: "a > b" }],
      ["stop_listening", {}],
    ],
  });
});

test.each([
  "*stays silent*",
  "(Pip remains quiet.)",
  "[no response]",
  "_says nothing_\n",
  "*nods*",
  "<think>hm</think>\n[stay_silent]",
])("%j stays silent", (reply) =>
  expect(filtered(reply, { mayStaySilent: true })).toMatchObject({ text: "", calls: [["stay_silent", {}]] }),
);

test.each(["*Silent Hill*", "**Stay quiet**", "*stays silent* Fine, go left."])("%j is an answer", (text) => {
  expect(filtered(text, { mayStaySilent: true })).toMatchObject({ text, calls: [] });
});

test("reasoning with no opening tag is hidden from the second reply on, until a reply has none", () => {
  const habit = new ReasoningHabit();
  const streamed = (reply) => collect(reply.split(""), habit.createFilter(TOOLS));
  expect(streamed("Hm.</think>Go.").text).toBe("Hm. Go.");
  expect(streamed("").text).toBe("");
  expect(streamed("Hm, <tool_call>?</think>Go.")).toMatchObject({
    text: "Go.",
    reasoning: "Hm, <tool_call>?",
  });
  expect(streamed("Just go.").text).toBe("Just go.");
  expect(habit.createFilter(TOOLS).push("Sure,")).toEqual([{ type: "text", text: "Sure," }]);
});

test.each([
  ["Hm. stop_listening()</think>Go.", "Go."],
  ["Go.<think>hm</think>Now.", "Go. Now."],
])("%j in one piece is filtered at once", (reply, text) => {
  expect(collect([reply], new ReasoningHabit().createFilter(TOOLS))).toMatchObject({ text, calls: [] });
});
