import { readFileSync } from "node:fs";
import type { ValidateFunction } from "ajv";
import { decodeText } from "../../grading/submission/decode.ts";
import { GraderFault, messageOf } from "../../model/fault.ts";
import { suggestion } from "../../model/suggestion.ts";

/** Reads a JSON file that someone may have typed. Every error names the file, and the key if there is one. */
export function readChecked<T>(path: string, isValid: ValidateFunction<T>): T {
  const refuse = (cause: string): never => {
    throw new GraderFault("usage", `${path}: ${cause}`);
  };
  let data: unknown;
  try {
    data = JSON.parse((decodeText(readFileSync(path)) ?? "\0").trim() || "{}");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    refuse(
      code === undefined
        ? `this is not valid JSON (${messageOf(error)}).`
        : `the file cannot be read (${code}).`,
    );
  }
  return isValid(data) ? data : refuse(whyInvalid(isValid));
}

/** What a validator objected to when it last failed. */
export function whyInvalid({ errors }: Pick<ValidateFunction, "errors">): string {
  const error = errors?.[0];
  const key = (error?.instancePath ?? "").slice(1).replaceAll("/", ".");
  if (error?.keyword === "additionalProperties") {
    const typed = String(error.params.additionalProperty);
    const known = Object.keys(error.parentSchema?.properties ?? {}).filter((name) => name !== "$schema");
    return `unknown key "${key === "" ? typed : `${key}.${typed}`}". ${suggestion(typed, known)}`;
  }
  const allowed = error?.params.allowedValues ?? error?.params.allowedValue;
  return `${key === "" ? "the whole file" : `"${key}"`} ${error?.message}${allowed === undefined ? "" : `: ${[allowed].flat().join(", ")}`}.`;
}
