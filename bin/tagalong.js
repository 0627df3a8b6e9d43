#!/usr/bin/env node
import { existsSync } from "node:fs";
import module from "node:module";
import { fileURLToPath } from "node:url";
import { endLike, runChild } from "./child.js";
import { hostIsRecent, recentNode } from "./runtime.js";

const main = new URL("../dist/cli/main.js", import.meta.url);

if (!existsSync(main)) {
  console.error('This copy of Tagalong is not built. Run "npm run build" in its folder.');
  process.exitCode = 1;
} else if (hostIsRecent) {
  module.enableCompileCache();
  await import(main.href);
} else {
  try {
    const args = [fileURLToPath(new URL("relaunched.js", import.meta.url)), ...process.argv.slice(2)];
    endLike(await runChild(recentNode(), args, { stdio: ["inherit", "inherit", "inherit", "ipc"] }));
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exitCode = 1;
  }
}
