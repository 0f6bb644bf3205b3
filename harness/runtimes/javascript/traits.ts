import { describeLocation } from "../../model/report.ts";
import type { Traits } from "../thread/session.ts";

/** TypeScript and JavaScript run in QuickJS, compiled to WebAssembly, which has no way out. */
export const QUICKJS: Traits = {
  isolation: "quickjs",
  // Steps measure the built-ins too, so this is a last resort. It allows for a cold engine on a slow machine.
  patienceMs: (limitMs) => 30 * limitMs + 20_000,
  // No package is ever available to JavaScript, so the use of one is the student's own mistake.
  lack({ kind, detail, location }) {
    if (kind !== "unsupported") return undefined;
    const place = location === undefined ? "The submission" : describeLocation(location);
    const message = `${place} uses ${detail}, which nimgrade's sandbox has no stand-in for. Do without it, or have the work graded another way.`;
    return { message, mayBeElsewhere: false };
  },
};
