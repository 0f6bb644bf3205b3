import type { Format } from "./source.ts";

/** Languages that share their syntax, values and habits of naming. TypeScript and JavaScript are both `script`. */
export type Dialect = "script" | "python";

const DIALECTS: Record<Format, Dialect> = {
  typescript: "script",
  javascript: "script",
  python: "python",
  notebook: "python",
};

export function dialectOf(format: Format): Dialect {
  return DIALECTS[format];
}
