import type { Display } from "../profile.ts";

export const DISPLAY: Display = {
  true: "True",
  false: "False",
  null: "None",
  undefined: "None",
  /** Python turns to an exponent sooner than JavaScript does, and gives it two digits. */
  number(number) {
    if (!Number.isFinite(number)) return String(number).replace("Infinity", "inf").toLowerCase();
    if (Number.isSafeInteger(number)) return String(number);
    const size = Math.abs(number);
    if (size < 1e-4 || size >= 1e16) return number.toExponential().replace(/(?<=e.)\d$/, "0$&");
    return Number.isInteger(number) ? `${number}.0` : String(number);
  },
  bigint: String,
  tuple: (items) => `(${items.join(", ")}${items.length === 1 ? "," : ""})`,
  set: (items) => (items.length === 0 ? "set()" : `{${items.join(", ")}}`),
  map: (entries) => `{${entries.map((entry) => entry.join(": ")).join(", ")}}`,
};
