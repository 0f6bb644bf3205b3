// What a page is given by mistake, named for what it is.
import { GraderFault } from "../../model/fault.ts";
import { type Dialect, dialectOf } from "../../model/language.ts";
import type { Language } from "../../model/report.ts";
import type { Files } from "../../model/source.ts";
import { MAX_CODE_BYTES } from "../../source/code.ts";
import { decodeText } from "../../source/decode.ts";
import { codeText, extensionOf, formatByName, formatOf, languageOf } from "../../source/language.ts";

const NAMES: Record<Language, string> = {
  typescript: "TypeScript",
  javascript: "JavaScript",
  python: "Python",
};
const CHECKED: Record<Dialect, string> = { script: "TypeScript and JavaScript", python: "Python" };

/** By a file's first bytes, read as Latin-1, since its name may have been changed. */
const SIGNATURES: [RegExp, string][] = [
  [/^%PDF-/, "a PDF"],
  [
    /^(\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|.{4}ftyp(heic|heix|mif1|avif)|(<\?xml[^>]*>\s*)?<svg\b)/s,
    "a picture",
  ],
  [/^PK.*word\/(document|_rels)/s, "a Word file"],
  [/^\{\\rtf/, "a rich text document"],
  [/^\s*<(!doctype html|html)\b/i, "a web page"],
];
const SIGNATURE_BYTES = 4096;
const NAMED_KINDS: [RegExp, string][] = [
  [/\.docx?$/i, "a Word file"],
  [/\.(bmp|tiff?)$/i, "a picture"],
  [/\.(odt|pages|pptx?|xlsx?)$/i, "a document"],
];
/** Extensions under which code is saved too. */
const PLAIN_TEXT = /^(|\.txt|\.pyw|\.json)$/i;

/** Lines that only one of the dialects has. */
const TELLTALES: Record<Dialect, RegExp> = {
  python:
    /^[ \t]*((def|class|if|elif|for|while|with) .*:[ \t]*(#.*)?$|from [\w.]+ import |import [\w.]+( as \w+)?$|print\(|(\w+ *= *)?(\w+\()?input\()/gm,
  script:
    /^[ \t]*((export|function) [\w{]|(const|let|var) (\w+ *[=:]|[{[])|import .* from ["']|console\.\w+\(|.*=> *\{$)/gm,
};

/** The dialect that nearly all of the telling lines of a text are in. It only ever words a refusal. */
export function dialectOfText(text: string): Dialect | undefined {
  const starts = text.replace(/^(.{200}).+/gm, "$1");
  const [python = 0, script = 0] = [TELLTALES.python, TELLTALES.script].map((it) => starts.match(it)?.length);
  if (python > 3 * script) return "python";
  return script > 3 * python ? "script" : undefined;
}

export function otherLanguage(subject: string, language: Language, own: Dialect): GraderFault {
  const page = NAMES[language === "python" ? language : "typescript"];
  const message = `${subject} is ${NAMES[language]}, and this page checks only ${CHECKED[own]}. Ask your instructor for the ${page} page.`;
  return new GraderFault("environment", message);
}

/** For code whose name does not give its language away. */
export function faultOfText(subject: string, text: string, own: Dialect): GraderFault | undefined {
  const dialect = dialectOfText(text) ?? own;
  if (dialect === own) return undefined;
  if (dialect === "python") return otherLanguage(subject, "python", own);
  const hasTypes = /: *(number|string|boolean|void)\b/.test(text);
  return otherLanguage(subject, hasTypes ? "typescript" : "javascript", own);
}

/** Why a page for this dialect cannot take a file as its code, if it cannot. */
export function faultOfFile(files: Files, path: string, own: Dialect): GraderFault | undefined {
  const refusal = (what: string): GraderFault => new GraderFault("refused", `${path} is ${what}`);
  const bytes = files.read(path);
  const start = String.fromCharCode(...bytes.subarray(0, SIGNATURE_BYTES));
  const [, kind] =
    SIGNATURES.find(([it]) => it.test(start)) ?? NAMED_KINDS.find(([it]) => it.test(path)) ?? [];
  const text = decodeText(bytes.subarray(0, MAX_CODE_BYTES));
  if (kind !== undefined || text === undefined)
    return refusal(`${kind ?? "a binary file"}, not code. Open the file in which you wrote your code.`);
  if (text.trim() === "") return refusal("empty. Write your code in it, or open the file that holds it.");
  if (formatByName(path) !== undefined) {
    const language = languageOf(formatOf(files, path));
    return dialectOf(language) === own ? undefined : otherLanguage(path, language, own);
  }
  if (formatOf(files, path) === "notebook")
    return own === "python" ? undefined : otherLanguage(path, "python", own);
  if (PLAIN_TEXT.test(extensionOf(path))) return faultOfText(path, codeText(files, path), own);
  return dialectOfText(text) === own
    ? undefined
    : refusal(`a ${extensionOf(path)} file, and this page checks only ${CHECKED[own]}.`);
}
