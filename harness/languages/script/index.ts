import type { Profile } from "../language.ts";
import { ERRORS } from "./errors.ts";
import { SCRIPT_NAMES } from "./names.ts";
import { SLIPS } from "./slips.ts";

/** TypeScript and JavaScript. */
export const SCRIPT: Profile = {
  ...SCRIPT_NAMES,
  name: "JavaScript",
  threw: "threw",
  offer: "export",
  offered: "exported",
  needsExport: true,
  mainGuard: "if (process.argv[1] === import.meta.filename)",
  command: "node",
  prompt: ">",
  equals: "===",
  map: "a Map or object",
  list: "an array",
  documentation: {
    name: "documentation comment",
    hint: "Is there a /** ... */ comment directly above it that says what it does?",
  },
  hints: { errors: ERRORS, slips: SLIPS },
};
