import { expect, test } from "vitest";
import { fakeSettings } from "../../test/fakes/settings.ts";
import { createToolbox } from "../agent/toolbox.ts";
import { voiceSettings } from "./settings.ts";
import { voiceTools } from "./tools.ts";

function command(words, values, context) {
  const settings = fakeSettings(voiceSettings, { narration_volume: 0.5, ...values });
  const found = createToolbox(voiceTools(settings)).match({ words, overheard: false, ...context });
  return {
    settings,
    name: found?.tool.name,
    args: found?.args,
    run: () => found.tool.run(found.args, context),
  };
}

const COMMANDS = [
  [
    "set_volume",
    { percent: 70 },
    [
      "Louder.",
      "Louder, louder!",
      "A bit louder, please.",
      "Can you speak up?",
      "Turn it up a bit.",
      "Speak louder a bit.",
      "You’re too quiet.",
    ],
  ],
  [
    "set_volume",
    { percent: 30 },
    [
      "Quieter.",
      "Be a little quieter.",
      "Turn the volume down.",
      "Too loud!",
      "Softer, softer.",
      "Keep it down.",
    ],
  ],
  [
    "set_volume",
    { percent: 35 },
    ["Volume 35%.", "Set the volume to thirty-five percent.", "Turn your volume down to 35."],
  ],
  [
    "set_speed",
    { change: "faster" },
    ["Faster!", "Talk a little faster.", "Speed up.", "Speak more quickly, please."],
  ],
  [
    "set_speed",
    { change: "slower" },
    [
      "Slower.",
      "Could you speak a bit slower, please?",
      "Slow down a little.",
      "Please speak slowly.",
      "You're talking too fast.",
    ],
  ],
  [
    "repeat_reply",
    {},
    [
      "Say that again?",
      "Can you repeat that, please?",
      "Sorry, what did you say?",
      "Wait, say that again.",
      "Come again?",
    ],
  ],
  ["stop_talking", {}, ["Stop.", "Okay, stop talking."]],
  ["stop_listening", {}, ["Stop listening.", "Mute the mic, please."]],
];

test.each(COMMANDS.flatMap(([name, args, phrasings]) => phrasings.map((words) => [words, name, args])))(
  "%j runs %s with no model",
  (words, name, args) => {
    expect(command(words)).toMatchObject({ name, args });
  },
);

test.each([
  ...[
    "How do I run faster?",
    "Which gun is louder?",
    "How do I slow down time?",
    "Turn the game volume down.",
  ],
  ...["Set the volume to 150.", "Can I repeat that quest?", "How do I stop the bleeding?", "Cover me!"],
])("%j is for the model", (words) => {
  expect(command(words).name).toBeUndefined();
});

test("an overheard callout stays silent", () => {
  expect(command("Cover me!", {}, { overheard: true }).name).toBe("stay_silent");
});

test.each([
  ["Louder.", 0.9, 1],
  ["Quieter.", 0.2, 0.1],
  ["Quieter.", 0.05, 0.05],
  ["Volume zero.", 0.5, 0],
])("%j takes the volume from %d to %d", async (words, narration_volume, after) => {
  const { settings, run } = command(words, { narration_volume });
  await run();

  expect(settings.current.narration_volume).toBe(after);
});

test("at the end of its range, the speed stays and says so", async () => {
  const { settings, run } = command("Faster.", { narration_speed: 2 });

  expect((await run()).say).toBe("I can't go any faster.");
  expect(settings.current.narration_speed).toBe(2);
});

test("with nothing to repeat, it says so", async () => {
  expect((await command("Say that again.", {}, {}).run()).say).toBe("I haven't said anything yet.");
});
