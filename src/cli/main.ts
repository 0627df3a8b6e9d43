import { Command, InvalidArgumentError, Option } from "commander";
import { asFault } from "../core/fault.ts";
import { VERSION } from "../server/version.ts";
import { log } from "./output.ts";

function portNumber(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("Give a number from 0 to 65535.");
}

const withAddress = (command: Command) =>
  command
    .addOption(
      new Option("--port <number>", "0 picks a free one")
        .default(6692)
        .env("TAGALONG_PORT")
        .argParser(portNumber),
    )
    .option("--host <address>", "a loopback address", "127.0.0.1");

const JSON_FLAG = ["--json", "print JSON"] as const;

// Each command's code is loaded only when it runs, so that help and commands sent to a running app are quick.
const program = new Command("tagalong")
  .description(
    "A local, voice-first gaming companion. With no command, starts the server and opens the window.",
  )
  .version(VERSION)
  .enablePositionalOptions()
  .helpCommand(true)
  .showSuggestionAfterError(false)
  .configureOutput({
    outputError: (text) =>
      log(
        `${text
          .trim()
          .replace(/^error: /, "")
          .replace(/\.$/, "")}. See "tagalong --help".`,
      ),
  });

withAddress(program)
  .argument("[command...]")
  .usage("[command] [options]")
  .action(async ([unknown], options) => {
    if (unknown) program.error(`There is no command "${unknown}"`);
    await (await import("./serve.ts")).serve(options, true);
  });

withAddress(program.command("serve").description("run the server alone")).action(async (options) => {
  // "tagalong --port 0 serve" means the same as "tagalong serve --port 0".
  const before = Object.entries(program.opts()).filter(
    ([key]) => program.getOptionValueSource(key) === "cli",
  );
  await (await import("./serve.ts")).serve({ ...options, ...Object.fromEntries(before) }, false);
});

program
  .command("ask")
  .description("take one whole turn, downloading any model that it needs")
  .argument("[text...]", "what to ask")
  .option("--audio <file>", "a recording of the question: WAV, FLAC, MP3 or Ogg")
  .option("--image <file>", "a picture to ask about: PNG, JPEG or WebP")
  .option("--out <file.wav>", "speak the reply into this file")
  .option("--chat <id>", "carry on a chat; --json prints its id")
  .option(...JSON_FLAG)
  .action(async (words, options) => (await import("./ask.ts")).ask(words, options));

program
  .command("listen")
  .description("run recordings through the microphone's path, with no language model")
  .argument("<file...>", "WAV, FLAC, MP3 or Ogg")
  .option(...JSON_FLAG)
  .action(async (paths, options) => (await import("./listen.ts")).listen(paths, options));

program
  .command("read-screen")
  .description("read the text of pictures or, with none, of the screen")
  .argument("[file...]", "PNG, JPEG or WebP")
  .option(...JSON_FLAG)
  .action(async (paths, options) => (await import("./read-screen.ts")).readScreen(paths, options));

program
  .command("doctor")
  .description("check models, devices, capture and servers, and say how to mend each")
  .option(...JSON_FLAG)
  .action(async (options) => (await import("./doctor.ts")).doctor(options));

const models = program.command("models").description("list, download and remove models");
models
  .command("list", { isDefault: true })
  .description("list every model, with its size, licence and needs")
  .option(...JSON_FLAG)
  .action(async (options) => (await import("./models.ts")).listModels(options));
models
  .command("download")
  .description("download these models or, with none, the set that suits this computer")
  .argument("[id...]")
  .option(...JSON_FLAG)
  .action(async (ids, options) => (await import("./models.ts")).downloadModels(ids, options));
models
  .command("remove")
  .description("remove downloaded models")
  .argument("<id...>")
  .action(async (ids) => (await import("./models.ts")).removeModels(ids));

// A reader such as `head` may stop early, which is no failure.
process.stdout.on("error", () => {});

await program.parseAsync().catch((error) => {
  log(asFault(error).message);
  process.exitCode = 1;
});
