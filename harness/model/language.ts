import type { Format } from "./source.ts";

/** Languages that share their syntax, values and habits of naming. TypeScript and JavaScript are both `script`. */
export type Dialect = "script" | "python";

/** The language in which a kit, a page or a template is made: one for each dialect. */
export const STARTER_LANGUAGES = ["python", "typescript"] as const;
export type StarterLanguage = (typeof STARTER_LANGUAGES)[number];

const DIALECTS: Record<Format, Dialect> = {
  typescript: "script",
  javascript: "script",
  python: "python",
  notebook: "python",
};

export function dialectOf(format: Format): Dialect {
  return DIALECTS[format];
}
