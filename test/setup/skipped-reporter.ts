/** Names each test that skipped itself, with its reason. Vitest's own summary only counts them. */
export const skippedReporter = {
  onTestRunEnd(modules) {
    const lines = modules
      .flatMap((module) => [...module.children.allTests("skipped")])
      // Tests that a name filter left out count as skipped too, but have no note.
      .filter((test) => test.result().note)
      .map((test) => `  ${test.module.relativeModuleId} > ${test.fullName}\n    ${test.result().note}`);
    if (lines.length > 0) console.log(`Skipped, and why:\n${lines.join("\n")}\n`);
  },
};
