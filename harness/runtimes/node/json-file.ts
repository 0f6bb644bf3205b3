import { readFileSync } from "node:fs";
import type { ValidateFunction } from "ajv";
import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { GraderFault } from "../../model/fault.ts";
import { suggestion } from "../../model/suggestion.ts";
import { decodeText } from "../../source/decode.ts";

/** Reads a JSON file that someone may have typed. Every error names the file, and the key if there is one. */
export function readChecked<T>(path: string, isValid: ValidateFunction<T>): T {
  const refuse = (cause: string): never => {
    throw new GraderFault("usage", `${path}: ${cause}`);
  };
  let text = "";
  let data: unknown;
  try {
    text = decodeText(readFileSync(path)) ?? "\0";
    data = JSON.parse(text.trim() || "{}");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    refuse(code === undefined ? whyNotJson(text) : `the file cannot be read (${code}).`);
  }
  return isValid(data) ? data : refuse(whyInvalid(isValid));
}

const SYNTAX_MISTAKES: Record<string, string> = {
  CommaExpected: "A comma is missing before this point.",
  ColonExpected: "A colon is missing.",
  PropertyNameExpected: "A key in double quotes should come next. The last item takes no comma.",
  ValueExpected: "A value should come next. The last item takes no comma.",
  InvalidSymbol: 'Keys and texts need straight double quotes, as in "seed".',
  InvalidCommentToken: "JSON has no comments.",
  InvalidEscapeCharacter: "Write a backslash twice, or use / in a path.",
  UnexpectedEndOfString: "A closing quote is missing.",
  CloseBraceExpected: "A closing } is missing.",
  CloseBracketExpected: "A closing ] is missing.",
};

function whyNotJson(text: string): string {
  const errors: ParseError[] = [];
  parse(text, errors, { disallowComments: true });
  const [first] = errors;
  if (first === undefined) return "this is not valid JSON.";
  const line = text.slice(0, first.offset).split(/\r\n?|\n/).length;
  return `line ${line} is not valid JSON. ${SYNTAX_MISTAKES[printParseErrorCode(first.error)] ?? ""}`.trimEnd();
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
