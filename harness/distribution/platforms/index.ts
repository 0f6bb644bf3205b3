import { classroom50 } from "./classroom50.ts";
import { gradescope } from "./gradescope.ts";
import type { PlatformName } from "./names.ts";
import type { Platform } from "./platform.ts";
import { prairielearn } from "./prairielearn.ts";

export const PLATFORMS: Record<PlatformName, Platform> = { gradescope, prairielearn, classroom50 };
