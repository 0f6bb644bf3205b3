import { describeLocation } from "../../model/report.ts";
import type { Traits } from "../thread/session.ts";

/** TypeScript and JavaScript run in QuickJS, compiled to WebAssembly, which has no way out. */
export const QUICKJS: Traits = {
  isolation: "quickjs",
  // Steps measure the built-ins too, so this is a last resort. It allows for a cold engine on a slow machine.
  patienceMs: (limitMs) => 30 * limitMs + 20_000,
  lack({ kind, detail, location }) {
    if (kind !== "unsupported" && kind !== "missing-package") return undefined;
    const place = location === undefined ? "The submission" : describeLocation(location);
    const cause =
      kind === "unsupported"
        ? `${detail}, which nimgrade's sandbox does not have.`
        : `the package "${detail}", and nimgrade has no packages but prompt-sync and readline-sync. If that is a file of your own, hand it in and import it as "./NAME".`;
    const message = `${place} uses ${cause} To get a grade, do without it, or ask your instructor to grade the work another way.`;
    return { message, mayBeElsewhere: false };
  },
};
