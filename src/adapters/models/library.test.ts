import { join } from "node:path";
import { expect, test, vi } from "vitest";
import {
  fakeMachine,
  openLibrary,
  putFiles,
  scratchFolder,
  toyModel,
} from "../../../test/fakes/model-library.ts";
import { ModelJob, ModelsPage } from "../../protocol/models.ts";
import { thisMachine } from "./hardware.ts";

const proposals = async (library) => (await library.page()).jobs.map(({ proposed }) => proposed);
const ids = async (library, job) => (await library.all(job)).map(({ id }) => id);
const toyFiles = (id) => ({
  [`${id}/model.gguf`]: Buffer.alloc(50_000),
  [`${id}/config.json`]: Buffer.alloc(100),
});

test.for([
  [{ cores: 16, memoryGb: 32, graphicsGb: 8 }, {}, ["qwen3.5-4b", "moonshine-base", "kokoro"]],
  [{ cores: 16, memoryGb: 32, graphicsGb: 6 }, {}, ["qwen3.5-2b", "moonshine-base", "kokoro"]],
  [
    { cores: 16, memoryGb: 32, graphicsGb: 24 },
    { gpu_memory_share: 0 },
    ["qwen3.5-2b", "moonshine-base", "kokoro"],
  ],
  [{ cores: 4, memoryGb: 7.4 }, {}, ["qwen3.5-2b", "moonshine-base", "piper-ljspeech"]],
  [{ cores: 2, memoryGb: 4 }, {}, ["smollm2-360m", "moonshine-base", "piper-ljspeech"]],
  [{ cores: 1, memoryGb: 2 }, {}, ["smollm2-135m", "moonshine-tiny", "piper-ljspeech"]],
])("the proposal fits %j with %j", async ([hardware, values, expected]) => {
  const { library } = await openLibrary({ machine: fakeMachine(hardware), values, jobs: ModelJob.options });
  expect(await proposals(library)).toEqual([...expected, "smart-turn", "minilm"]);
});

test("only needed jobs are proposed, with the size of their download, and the graphics card is left alone", async () => {
  const { library, machine } = await openLibrary({ jobs: ["turn"] });
  const page = ModelsPage.parse(await library.page());
  expect(page.jobs.map(({ proposed }) => proposed)).toEqual([null, null, null, "smart-turn", null]);
  expect(page.proposed_bytes).toBe(8_679_182);
  expect(machine.probe).not.toHaveBeenCalled();
});

test("the real probe of the graphics card ends with an answer", async () => {
  const machine = thisMachine();
  await machine.probe();
  expect(machine.known).toHaveProperty("graphics");
});

test("a model counts as installed only with every file at its size", async () => {
  const { library, folder, onChange } = await openLibrary({ catalogue: [toyModel("a")] });
  await putFiles(folder, { ...toyFiles("a"), "a/model.gguf": "cut short" });
  await expect(library.require("language")).rejects.toThrow(
    /No language model is installed.*tagalong models/,
  );
  await putFiles(folder, toyFiles("a"));
  expect(await library.find("language")).toMatchObject({ id: "a", path: join(folder, "a", "model.gguf") });
  await vi.waitFor(() => expect(onChange).toHaveBeenCalled(), 30_000);
});

test("a model too heavy for the machine is used only when pinned or alone", async () => {
  const catalogue = [toyModel("heavy", { needs: { cores: 64 } }), toyModel("light")];
  const { library, folder, settings } = await openLibrary({ catalogue });
  await putFiles(folder, { ...toyFiles("heavy"), ...toyFiles("light") });
  expect(await ids(library, "language")).toEqual(["light", "heavy"]);
  await settings.update({ llm_model: "Heavy" });
  expect((await library.require("language")).id).toBe("heavy");
  await settings.update({ llm_model: "" });
  await library.remove("light");
  expect((await library.require("language")).id).toBe("heavy");
});

test("a pinned model that is not installed is proposed, and no other stands in", async () => {
  const { library, folder } = await openLibrary({
    catalogue: [toyModel("a"), toyModel("b")],
    values: { llm_model: "b" },
  });
  await putFiles(folder, toyFiles("a"));
  expect((await proposals(library))[0]).toBe("b");
  await expect(library.require("language")).rejects.toThrow("The chosen language model, B, is not installed");
});

test("an unknown name is refused with the remedy", async () => {
  const { library } = await openLibrary({ catalogue: [toyModel("a")], values: { llm_model: "gpt-x" } });
  await expect(library.require("language")).rejects.toThrow(/"gpt-x".*clear LLM_MODEL/);
  await expect(library.download({})).rejects.toMatchObject({ code: "unknown_model" });
  await expect(library.download({ ids: ["nope"] })).rejects.toThrow("Choose from a.");
  await expect(library.remove("..")).rejects.toMatchObject({ code: "unknown_model" });
});

test("the user's own models are found in both folders, come first, and are never removed", async () => {
  const own = await scratchFolder();
  await putFiles(own, {
    "maker/chat.GGUF": "x",
    "maker/mmproj-F16.gguf": "x",
    "big-00001-of-00002.gguf": "x",
    "big-00002-of-00002.gguf": "x",
    "de/thorsten.onnx": "x",
    "de/thorsten.onnx.json": "{}",
    "stray.onnx": "x",
    "smart-turn-v3.1-cpu.onnx": "x",
    "ears/config.json": '{"model_type": "whisper"}',
    "ears/tokenizer.json": "{}",
    "ears/onnx/encoder_model.onnx": "x",
    "kokoro/tokenizer.json": "{}",
    "kokoro/onnx/model.onnx": "x",
    "kokoro/voices/af_heart.bin": "x",
  });
  const catalogue = [toyModel("a"), toyModel("kokoro", { job: "synthesis" })];
  const { library, folder } = await openLibrary({ catalogue, values: { own_models_folder: `"${own}"` } });
  await putFiles(folder, { ...toyFiles("a"), "dropped.gguf": "x" });

  expect(await ids(library, "language")).toEqual([
    "own:big-00001-of-00002.gguf",
    "own:maker/chat.GGUF",
    "own:dropped.gguf",
    "a",
  ]);
  expect((await library.all("synthesis")).map(({ format }) => format)).toEqual(["piper", "kokoro"]);
  expect(await library.find("transcription")).toMatchObject({ format: "whisper", path: join(own, "ears") });
  expect(await ids(library, "turn")).toEqual(["own:smart-turn-v3.1-cpu.onnx"]);
  await expect(library.remove("own:dropped.gguf")).rejects.toMatchObject({ code: "own_model" });
});

test("the language model may be named by its path or by its file's name", async () => {
  const elsewhere = await scratchFolder();
  await putFiles(elsewhere, { "mine.gguf": "x" });
  const path = join(elsewhere, "mine.gguf");
  const { library, folder, settings } = await openLibrary({ values: { llm_model: `"${path}"` } });
  await putFiles(folder, { "first.gguf": "x", "second.gguf": "x" });
  expect(await library.require("language")).toMatchObject({ path, format: "gguf" });
  await settings.update({ llm_model: "second.gguf" });
  expect((await library.require("language")).path).toBe(join(folder, "second.gguf"));
});
