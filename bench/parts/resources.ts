import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { provideModels } from "../support/engines.ts";
import type { Part } from "../support/part.ts";
import { inMs, percent } from "../support/report.ts";
import { Room } from "../support/room.ts";
import { startServer } from "../support/server.ts";
import { median, sum, timed } from "../support/statistics.ts";
import { Window } from "../support/window.ts";

const LAUNCHES = 3;
/** Long enough for the chat's title to have been written, and for the runtime to have collected its garbage. */
const SETTLE_MS = 25_000;
const QUIET_MS = 60_000;
/** The unit of processor time in Linux's /proc. */
const TICK_MS = 10;

/** The server and its workers. Linux only. */
async function processesOf(pid: number) {
  const read = (id: number, file: string) => readFile(`/proc/${id}/${file}`, "utf8");
  const children = (await read(pid, `task/${pid}/children`)).split(" ").filter(Boolean).map(Number);
  return Promise.all(
    [pid, ...children].map(async (id) => {
      const [user, system] = ((await read(id, "stat")).split(") ")[1] ?? "").split(" ").slice(11, 13);
      return {
        name: id === pid ? "server" : basename((await read(id, "cmdline")).split("\0")[1] ?? "", ".js"),
        cpuMs: (Number(user) + Number(system)) * TICK_MS,
        // Shared pages, such as Node's own, are split between the processes.
        megabytes: Number(/^Pss:\s+(\d+)/m.exec(await read(id, "smaps_rollup"))?.[1]) / 1024,
      };
    }),
  );
}

export const resources: Part = async ({ model }) => {
  await provideModels(model);
  const choices = { llm_model: model, handsfree_mode: "wake_word" } as const;
  const toListening: number[] = [];
  const toSpeech: number[] = [];
  const rows: string[][] = [];
  for (let launch = 1; launch <= LAUNCHES; launch++) {
    const launchedAt = performance.now();
    await using server = await startServer(choices);
    toListening.push(performance.now() - launchedAt);
    using window = await Window.open(server);
    using _room = new Room((mic) => window.hear(mic, window.play()));
    window.send({ type: "say", text: "Say hello in a few words." });
    await window.next((message) => message.type === "state" && message.activity === "speaking");
    toSpeech.push(performance.now() - launchedAt);
    if (launch < LAUNCHES || process.platform !== "linux") continue;

    await window.next(({ type }) => type === "reply_end");
    await sleep(SETTLE_MS);
    const before = await processesOf(server.pid);
    const [quietMs] = await timed(() => sleep(QUIET_MS));
    const after = await processesOf(server.pid);
    const used = after.map(
      ({ name, cpuMs }) => cpuMs - (before.find((old) => old.name === name)?.cpuMs ?? 0),
    );
    const row = (name: string, megabytes: number, cpuMs: number) => [
      name,
      `${Math.round(megabytes)} MB`,
      percent(cpuMs / quietMs),
    ];
    rows.push(...after.map(({ name, megabytes }, index) => row(name, megabytes, used[index] ?? 0)));
    rows.push(row("All", sum(after.map(({ megabytes }) => megabytes)), sum(used)));
  }
  return [
    {
      title: `Start-up, with ${model}: median of ${LAUNCHES} launches`,
      columns: ["From launch to", "Time"],
      rows: [
        ["Listening on its port", inMs(median(toListening))],
        ["Speaking the answer to a message sent at once", inMs(median(toSpeech))],
      ],
    },
    {
      title: "Listening in a quiet room for a minute",
      columns: ["Process", "Memory", "Share of one core"],
      rows,
    },
  ];
};
