const UNIT_TEST = "\\.test\\.tsx?$";
const OURS = "^(src|test|bench|bin|scripts)/";

/** Files under `from` may import their own folder and the named ones. npm libraries are free. */
const layer = (name, from, mayImport) => ({
  name,
  comment: `It may import only its own folder${mayImport.map((folder) => `, ${folder}`).join("")}.`,
  severity: "error",
  from: { path: `^src/(${from})/`, pathNot: UNIT_TEST },
  to: { path: OURS, pathNot: ["^src/$1/", ...mayImport.map((folder) => `^src/${folder}/`)] },
});

export default {
  forbidden: [
    { name: "no-cycles", severity: "error", from: {}, to: { circular: true } },
    { name: "no-unresolved-imports", severity: "error", from: {}, to: { couldNotResolve: true } },
    {
      name: "protocol-imports-only-zod",
      severity: "error",
      from: { path: "^src/protocol/", pathNot: UNIT_TEST },
      to: { pathNot: ["^src/protocol/", "^node_modules/zod/"] },
    },
    layer("core-imports-only-protocol", "core", ["protocol"]),
    layer("clients-import-only-protocol", "web|desktop", ["protocol"]),
    layer("features-stand-alone", "features/[^/]+", ["core", "protocol"]),
    // Written as "all the rest", so that a new area is bound without being listed.
    layer("areas-stand-alone", "(?!(?:protocol|core|web|desktop|features|server|cli|workers)/)[^/]+", [
      "core",
      "protocol",
    ]),
    {
      name: "wiring-imports-only-shipped-code",
      severity: "error",
      from: { path: "^src/(server|cli|workers)/|^src/features/[^/]+$", pathNot: UNIT_TEST },
      to: { path: ["^(test|bench|scripts|src/web)/", UNIT_TEST], pathNot: "^node_modules/" },
    },
    {
      name: "installed-code-has-its-packages",
      comment: "An installed copy has only `dependencies`. The web app's packages are bundled.",
      severity: "error",
      from: { path: "^(src|bin)/", pathNot: ["^src/web/", UNIT_TEST] },
      to: { dependencyTypes: ["npm-dev", "npm-no-pkg"], dependencyTypesNot: ["type-only"] },
    },
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    // Without this, `import type` is invisible to the rules.
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ["exports"],
      conditionNames: ["import", "node", "default", "types"],
    },
  },
};
