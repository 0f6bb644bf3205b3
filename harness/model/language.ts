import type { Language } from "./report.ts";

/** Languages that share their syntax, values and habits of naming. TypeScript and JavaScript are both `script`. */
export type Dialect = "script" | "python";

const DIALECTS: Record<Language, Dialect> = { typescript: "script", javascript: "script", python: "python" };

export function dialectOf(language: Language): Dialect {
  return DIALECTS[language];
}
