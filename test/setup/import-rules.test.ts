import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, posix } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ROOT, tool } from "../../scripts/setup/run.js";

/** Each row: a file, what it imports, and the rule that this breaks, if any. */
const IMPORTS = [
  ["src/protocol/a.ts", "src/core/leaf.ts", "protocol-imports-only-zod"],
  ["src/core/a.ts", "src/protocol/leaf.ts"],
  ["src/core/b.ts", "src/agent/leaf.ts", "core-imports-only-protocol"],
  ["src/voice/words/a.ts", "src/voice/leaf.ts"],
  ["src/voice/a.ts", "src/core/leaf.ts"],
  ["src/voice/b.ts", "src/agent/leaf.ts", "areas-stand-alone"],
  ["src/voice/b.test.ts", "src/agent/leaf.ts"],
  ["src/adapters/a.ts", "src/store/leaf.ts", "areas-stand-alone"],
  ["src/store/a.ts", "test/fakes/leaf.ts", "areas-stand-alone"],
  ["src/features/music/a.ts", "src/features/music/leaf.ts"],
  ["src/features/music/b.ts", "src/features/lamps/leaf.ts", "features-stand-alone"],
  ["src/web/a.tsx", "src/protocol/leaf.ts"],
  ["src/web/b.tsx", "src/core/leaf.ts", "clients-import-only-protocol"],
  ["src/server/a.ts", "src/agent/leaf.ts"],
  ["src/server/b.ts", "test/fakes/leaf.ts", "wiring-imports-only-shipped-code"],
  ["src/cli/a.ts", "src/cli/b.ts", "no-cycles"],
  ["src/cli/b.ts", "src/cli/a.ts"],
];

test("the import rules catch each kind of violation, even of types alone, and nothing else", () => {
  const project = mkdtempSync(join(tmpdir(), "tagalong-imports-"));
  onTestFinished(() => rmSync(project, { recursive: true, maxRetries: 5 }));
  const write = (file, code) => {
    mkdirSync(dirname(join(project, file)), { recursive: true });
    writeFileSync(join(project, file), `${code}\nexport interface Own { size?: number }\n`);
  };
  for (const [, to] of IMPORTS) write(to, "");
  for (const [from, to] of IMPORTS) {
    write(from, `import type { Own as Other } from "./${posix.relative(posix.dirname(from), to)}";`);
  }

  const args = [tool("dependency-cruiser"), "src", "--config", join(ROOT, ".dependency-cruiser.js")];
  const { status, stdout } = spawnSync(process.execPath, args, { cwd: project, encoding: "utf8" });

  const broken = IMPORTS.filter(([, , rule]) => rule);
  for (const [from, , rule] of broken) expect(stdout).toContain(`${rule}: ${from}`);
  // Its exit code is the number of errors.
  expect(status).toBe(broken.length);
});
