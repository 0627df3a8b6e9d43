import { expect, test } from "vitest";
import { LIMITS } from "../protocol/common.ts";
import { INPUT_LIMITS } from "./limits.ts";

test("forms enforce the same limits as the server", () => {
  expect(LIMITS).toMatchObject(INPUT_LIMITS);
});
