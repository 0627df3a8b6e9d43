import type { Feature } from "../core/feature.ts";
import { systemInfo } from "../features/system-info/feature.ts";
import { memory } from "../memory/feature.ts";

export const FEATURES: Feature[] = [memory, systemInfo];
