// The full compiler takes a third of a second to load, so it is built apart and used only for rare syntax.
import { LEAST_UPPER_BOUND, originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import ts from "typescript";
import type { Problem } from "../../../model/observation.ts";

export function transpile(
  file: string,
  text: string,
): { code: string; sourceLine(line: number, column: number): number } | Problem {
  const { outputText, sourceMapText, diagnostics } = ts.transpileModule(text, {
    fileName: "module.ts",
    reportDiagnostics: true,
    compilerOptions: {
      target: ts.ScriptTarget.ES2022,
      module: ts.ModuleKind.CommonJS,
      esModuleInterop: true,
      sourceMap: true,
      experimentalDecorators: /\bPropertyDescriptor\b|\bdescriptor\.value\b/.test(text),
    },
  });
  const [error] = diagnostics ?? [];
  if (error !== undefined) {
    const place = error.file?.getLineAndCharacterOfPosition(error.start ?? 0);
    const location = place && { file, line: place.line + 1, column: place.character + 1 };
    return {
      kind: "syntax-error",
      detail: ts.flattenDiagnosticMessageText(error.messageText, " "),
      location,
    };
  }
  const map = new TraceMap(sourceMapText ?? "");
  return {
    code: outputText,
    sourceLine(line, column) {
      const needle = { line: Math.max(line, 1), column: Math.max(column - 1, 0) };
      return (
        originalPositionFor(map, needle).line ??
        originalPositionFor(map, { ...needle, bias: LEAST_UPPER_BOUND }).line ??
        1
      );
    },
  };
}
