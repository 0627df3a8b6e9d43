// Bundles the interface, and writes the notices for what the package holds of others' work.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "vite";

const WEB_LICENCES = "bundled-licences.json";

interface Bundled {
  name: string;
  version: string;
  identifier?: string;
  text?: string;
}

await build({ logLevel: "warn", build: { license: { fileName: WEB_LICENCES } } });

const bundled: Bundled[] = JSON.parse(readFileSync(`dist/web/${WEB_LICENCES}`, "utf8"));
rmSync(`dist/web/${WEB_LICENCES}`);

// The model's npm package has no licence file for it. The MIT terms are word for word our own.
const sileroLicence = readFileSync("LICENSE", "utf8").replace(
  /^Copyright .*/m,
  "Copyright (c) 2020-present Silero Team",
);

const sections = [
  "# Notices",
  "This package holds the following work of others. Its npm dependencies carry their own notices.",
  "## Silero VAD v6 (MIT), as assets/silero-vad.onnx",
  sileroLicence.trim(),
  ...bundled.flatMap(({ name, version, identifier, text }) => [
    `## ${name} ${version} (${identifier})`,
    text?.trim() ?? "Its package holds no licence text.",
  ]),
];
writeFileSync("dist/NOTICES.md", `${sections.join("\n\n")}\n`);
