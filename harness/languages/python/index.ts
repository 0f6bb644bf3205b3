import type { Profile } from "../profile.ts";
import { DISPLAY } from "./display.ts";
import { ERRORS } from "./errors.ts";
import { PYTHON_NAMES } from "./names.ts";
import { SLIPS } from "./slips.ts";
import { SYNTAX_ERRORS } from "./syntax-errors.ts";

export const PYTHON: Profile = {
  ...PYTHON_NAMES,
  name: "Python",
  format: "python",
  extension: ".py",
  comment: "#",
  terminator: "",
  display: DISPLAY,
  hasTuples: true,
  hasUndefined: false,
  hasIntegers: true,
  isEmptyFalse: true,
  recordType: "dict",
  threw: "raised",
  offer: "define",
  offered: "defined",
  needsExport: false,
  mainGuard: 'if __name__ == "__main__":',
  command: "python",
  prompt: ">>>",
  self: "self",
  equals: "==",
  map: "a dict",
  list: "a list",
  documentation: {
    name: "docstring",
    hint: "Is the first thing under its def line a string that says what it does? A # comment does not count, nor does a string above that line.",
  },
  hints: { errors: [...SYNTAX_ERRORS, ...ERRORS], slips: SLIPS },
};
