import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { DoctorReport } from "../../src/protocol/common.ts";
import { ScreenText } from "../../src/protocol/screen.ts";
import { Timings } from "../../src/protocol/timings.ts";
import {
  fixturePath,
  PATIENCE,
  runCli,
  scratchEnv,
  scriptedModel,
  spawnServer,
  startApp,
} from "../support/app.ts";

const QUEST = fixturePath("pictures/quest.png");

function expectFailure({ status, stdout, stderr }, cause) {
  expect({ status, stdout, lines: stderr.trimEnd().split("\n") }).toEqual({
    ...{ status: 1, stdout: "" },
    lines: [expect.stringMatching(cause)],
  });
}

const PLACES = {
  async alone() {
    const llm = await scriptedModel();
    return { llm, env: { ...scratchEnv(), ...llm.env, TTS_PROVIDER: "off" } };
  },
  "through the app": startApp,
};

describe.for(Object.keys(PLACES))("%s", (place) => {
  test("a fact told in one run of ask is in the prompt of the next, with a picture's text", async () => {
    const { env, llm } = await PLACES[place]();
    const told = await runCli(["ask", "Remember", "that my name is Željko"], env);
    expect(told).toEqual({ status: 0, stdout: expect.stringMatching(/^.+\n$/), stderr: "" });

    llm.reply({ calls: [{ name: "system_info" }] }, "Find the lantern.");
    const { stdout, ...rest } = await runCli(["ask", "What is my quest?", "--image", QUEST, "--json"], env);
    expect(rest).toEqual({ status: 0, stderr: "" });
    const { timings, ...result } = JSON.parse(stdout);
    expect(result).toEqual({
      ...{
        transcript: null,
        reply: "Find the lantern.",
        spoken: ["Find the lantern."],
        tools: [{ name: "system_info", args: {} }],
      },
      chat_id: expect.any(String),
    });
    expect(Timings.parse(timings).stages.map(({ name }) => name)).toContain("picture");
    for (const text of ["my name is Željko", "Find the lost lantern"]) expect(llm.prompt()).toContain(text);

    llm.reply({ status: 500, error: "out of\nmemory" });
    expectFailure(await runCli(["ask", "Hello"], env), /out of memory.*Try again/);
  });

  test("read-screen reads each picture, and a bad one costs only its own result", async () => {
    const { env } = await PLACES[place]();
    const wrong = fixturePath("speech/stop.wav");
    const { status, stdout, stderr } = await runCli(["read-screen", "--json", "gone.png", wrong, QUEST], env);
    const { file, ...read } = JSON.parse(stdout);
    expect([status, file]).toEqual([1, QUEST]);
    expect(ScreenText.parse(read).lines.map(({ text }) => text)).toContain("Find the lost lantern");
    expect(stderr).toMatch(/^gone\.png does not exist.*\n.*stop\.wav.*\n$/);
  });

  test("doctor says what is missing and how to mend it", async () => {
    const { env } = await PLACES[place]();
    const { status, stdout, stderr } = await runCli(["doctor", "--json"], env);
    const needed = DoctorReport.parse(JSON.parse(stdout)).checks.filter(({ optional }) => !optional);
    expect(needed.filter(({ ok }) => ok).map(({ name }) => name)).toContain("Language model");
    expect(needed).toContainEqual({
      ...{ name: "Speech recognition", ok: false },
      detail: expect.stringContaining("tagalong models download"),
    });
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^.*Speech recognition.*\n$/)]);
  });
});

test("commands started together take turns at the data folder", async () => {
  const env = scratchEnv();
  const runs = await Promise.all(
    ["bows", "axes"].map((what) => runCli(["ask", `Remember I like ${what}`], env)),
  );
  expect(runs).toMatchObject([{ status: 0 }, { status: 0 }]);
  expect((await (await startApp({ env })).facts()).sort()).toEqual(["I like axes", "I like bows"]);
});

test("a reply that breaks off is printed as far as it got, and fails the command", async () => {
  const { env, llm } = await startApp();
  llm.reply({ text: "Go north. Then ", error: "out of memory" });
  expect(await runCli(["ask", "Where to?"], env)).toEqual({
    status: 1,
    stdout: expect.stringContaining("Go north."),
    stderr: expect.stringMatching(/^.*out of memory.*\n$/),
  });
});

test.for(["", "serve", "ask", "listen", "read-screen", "doctor", "models"])("%s --help", async (command) => {
  const env = scratchEnv();
  const help = await runCli([command, "--help"].filter(Boolean), env);
  expect(help).toEqual({
    status: 0,
    stdout: expect.stringContaining(`Usage: tagalong ${command}`),
    stderr: "",
  });
  const manual = readFileSync("docs/commands.md", "utf8");
  for (const [flag] of help.stdout.matchAll(/--[a-z]+/g)) expect(manual).toContain(flag);
  expect(existsSync(env.TAGALONG_DATA)).toBe(false);
});

test.for([
  [["what", "is", "this"], /no command "what"/],
  [["ask"], /nothing to ask/],
  [["ask", "--audio", "gone.wav"], /gone\.wav does not exist/],
  [["ask", "Hi", "--out", "test"], /test cannot be written \(it is a folder/],
  [["serve", "--port", "many"], /from 0 to 65535/],
  [["serve", "--host", "0.0.0.0"], /other machines/],
  [["ask", "Hi"], /TTS_SPEED="fast" in the environment/, { TTS_SPEED: "fast" }],
  [["serve"], /TAGALONG_TOKEN is not valid/, { TAGALONG_TOKEN: "测试" }],
])("%j fails in one line", async ([args, cause, env]) => {
  expectFailure(await runCli(args, { ...scratchEnv(), ...env }), cause);
});

describe("serve", () => {
  test("prints its address, refuses a second instance, and ends cleanly", async () => {
    const env = { ...scratchEnv(), VAD_THRESHOLD: "8" };
    const server = await spawnServer(env);
    expectFailure(
      await runCli(["serve"], env),
      `already running .* at ${server.url} \\(process ${server.pid}\\)`,
    );
    expect((await server.api("GET", "/api/health")).ok).toBe(true);
    await server.socket();
    const status = await server.stop();
    expect(server.output.stdout).toMatch(/^Listening on http:\/\/127\.0\.0\.1:\d+\n$/);
    expect(server.output.stderr).toMatch(/^VAD_THRESHOLD: ignored/);
    // Windows has no signal that a process can answer.
    if (process.platform === "win32") return;
    expect([status, existsSync(join(env.TAGALONG_DATA, "instance.json"))]).toEqual([0, false]);
  });

  test("names a port that is in use, wherever the option stands", async () => {
    const taken = createServer().listen(0, "127.0.0.1");
    await once(taken, "listening");
    onTestFinished(() => void taken.close());
    const port = `${taken.address().port}`;
    expectFailure(await runCli(["--port", port, "serve"], scratchEnv()), `Port ${port} is in use.*--port`);
  });

  test("goes on, and prints the address, when the window cannot be opened", async () => {
    const broken = { DISPLAY: ":none", SSH_CONNECTION: "", TAGALONG_BROWSER: "no-such-browser" };
    const server = await spawnServer({ ...scratchEnv(), ...broken }, ["--port", "0"]);
    await expect
      .poll(() => server.output, PATIENCE)
      .toEqual({
        stdout: expect.stringContaining(`Open ${server.url}/#token=${server.token}`),
        stderr: expect.stringContaining('TAGALONG_BROWSER is "no-such-browser"'),
      });
    expect((await server.api("GET", "/api/health")).ok).toBe(true);
  });
});
