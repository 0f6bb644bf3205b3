import type { Profile } from "../profile.ts";
import { ERRORS } from "./errors.ts";
import { SCRIPT_NAMES } from "./names.ts";
import { SLIPS } from "./slips.ts";

/** TypeScript and JavaScript. */
export const SCRIPT: Profile = {
  ...SCRIPT_NAMES,
  name: "JavaScript",
  format: "typescript",
  extension: ".ts",
  comment: "//",
  terminator: ";",
  display: {
    true: "true",
    false: "false",
    null: "null",
    undefined: "undefined",
    number: String,
    bigint: (whole) => `${whole}n`,
    tuple: (items) => `[${items.join(", ")}]`,
    set: (items) => `new Set([${items.join(", ")}])`,
    map: (entries) => `new Map([${entries.map((entry) => `[${entry.join(", ")}]`).join(", ")}])`,
  },
  hasTuples: false,
  hasUndefined: true,
  hasIntegers: false,
  isEmptyFalse: false,
  recordType: "Object",
  threw: "threw",
  offer: "export",
  offered: "exported",
  needsExport: true,
  mainGuard: "if (process.argv[1] === import.meta.filename)",
  command: "node",
  prompt: ">",
  self: "this",
  equals: "===",
  map: "a Map or object",
  list: "an array",
  documentation: {
    name: "documentation comment",
    hint: "Is there a /** ... */ comment directly above it that says what it does?",
  },
  hints: { errors: ERRORS, slips: SLIPS },
};
