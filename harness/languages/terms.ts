import { type Dialect, dialectOf } from "../model/language.ts";
import type { Language } from "../model/report.ts";
import type { Profile } from "./language.ts";
import { PYTHON } from "./python/index.ts";
import { SCRIPT } from "./script/index.ts";

const PROFILES: Record<Dialect, Profile> = { python: PYTHON, script: SCRIPT };

export function termsOf(language: Language | Dialect): Profile {
  return PROFILES[language === "script" ? language : dialectOf(language)];
}
