import type { Feature } from "../core/feature.ts";
import { systemInfo } from "../features/system-info/feature.ts";

export const FEATURES: Feature[] = [systemInfo];
