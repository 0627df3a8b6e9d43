import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { inject } from "vitest";

// Runs before each test file: one that names no folders gets empty ones, never the developer's own.
const folder = join(inject("scratch"), randomUUID());
process.env.TAGALONG_DATA = join(folder, "data");
process.env.TAGALONG_MODELS = join(folder, "models");
