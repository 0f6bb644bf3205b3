import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { posix } from "node:path";
import ts from "typescript";

const ENTRIES = ["index.ts", "vitest.ts"];

/** Writes the API's types, a file at a time, which takes a fraction of what compiling the project would. */
export function writeDeclarations(folder: string): void {
  const needed = new Set(ENTRIES);
  for (const path of needed) {
    const { outputText, diagnostics } = ts.transpileDeclaration(readFileSync(`harness/${path}`, "utf8"), {});
    const [error] = diagnostics ?? [];
    if (error) throw new Error(`harness/${path}: ${ts.flattenDiagnosticMessageText(error.messageText, " ")}`);
    for (const { fileName } of ts.preProcessFile(outputText).importedFiles)
      if (fileName.startsWith(".")) needed.add(posix.join(posix.dirname(path), fileName));
    mkdirSync(posix.dirname(`${folder}/${path}`), { recursive: true });
    writeFileSync(`${folder}/${path.replace(/ts$/, "d.ts")}`, outputText.replaceAll('.ts";', '.js";'));
  }
}
