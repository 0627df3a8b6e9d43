import { access, constants, stat, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { Fault, messageOf } from "../core/fault.ts";
import type { AskReply } from "../protocol/turns.ts";
import { connectToApp } from "./app-client.ts";
import { withModels } from "./download.ts";
import { formOf, readUpload } from "./files.ts";
import { log, print, printJson } from "./output.ts";

export interface AskOptions {
  audio?: string;
  image?: string;
  out?: string;
  chat?: string;
  json?: boolean;
}

const unwritable = (path: string) => (error: unknown) => {
  throw new Fault(
    "storage",
    "unwritable_file",
    `${path} cannot be written (${messageOf(error)}). Name a file in a folder that exists and has room.`,
  );
};

/** Before the turn, whose speech would otherwise be lost. */
async function checkWritable(path: string): Promise<void> {
  await access(dirname(path), constants.W_OK).catch(unwritable(path));
  if ((await stat(path).catch(() => undefined))?.isDirectory()) unwritable(path)("it is a folder");
}

export async function ask(words: string[], { audio, image, out, chat, json }: AskOptions): Promise<void> {
  const text = words.join(" ");
  if (!text.trim() && !audio && !image)
    throw new Fault("input", "empty_message", "There is nothing to ask. Give some text, --audio or --image.");
  if (out) await checkWritable(out);
  const form = formOf({
    text,
    audio: audio === undefined ? undefined : await readUpload(audio),
    image: image === undefined ? undefined : await readUpload(image),
    speak: String(Boolean(out)),
    chat_id: chat,
  });

  await using app = await connectToApp();
  const {
    audio: speech,
    problems,
    ...result
  } = await withModels(app, () => app.call<AskReply>("POST", "/api/ask", form));
  if (json) printJson(result);
  else {
    if (result.transcript) log(`You said: ${result.transcript}`);
    print(result.reply);
  }
  if (out && speech) await writeFile(out, speech, "base64").catch(unwritable(out));
  for (const { detail } of problems) log(detail);
  if (problems.some(({ severity }) => severity === "error")) process.exitCode = 1;
  else if (out && !speech) log(`Nothing was spoken, so ${out} was not written.`);
}
