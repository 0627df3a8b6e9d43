import { asFault, Fault } from "../core/fault.ts";
import type { Check, DoctorReport } from "../protocol/common.ts";
import { connectToApp } from "./app-client.ts";
import { print, printJson } from "./output.ts";

async function examine(): Promise<Check[]> {
  try {
    await using app = await connectToApp();
    return (await app.call<DoctorReport>("GET", "/api/doctor")).checks;
  } catch (error) {
    return [{ name: "Start-up", ok: false, detail: asFault(error).message }];
  }
}

export async function doctor({ json }: { json?: boolean }): Promise<void> {
  const checks = await examine();
  if (json) printJson({ checks });
  else
    for (const { name, ok, optional, detail } of checks)
      print(`${ok ? "ok  " : optional ? "note" : "FAIL"}  ${name}: ${detail}`);
  const failed = checks.filter(({ ok, optional }) => !ok && !optional).map(({ name }) => name);
  if (failed.length > 0)
    throw new Fault("unavailable", "unhealthy", `Needs mending, as its check says: ${failed.join(", ")}.`);
}
