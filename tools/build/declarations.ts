import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import ts from "typescript";

/** The API, and the modules that its types come from. */
const PUBLIC = ["index", "model/report", "model/settings"];

/** Writes the API's types, a file at a time, which takes a fraction of what compiling the project would. */
export function writeDeclarations(folder: string): void {
  for (const name of PUBLIC) {
    const { outputText, diagnostics } = ts.transpileDeclaration(
      readFileSync(`harness/${name}.ts`, "utf8"),
      {},
    );
    const [error] = diagnostics ?? [];
    if (error)
      throw new Error(`harness/${name}.ts: ${ts.flattenDiagnosticMessageText(error.messageText, " ")}`);
    mkdirSync(dirname(`${folder}/${name}`), { recursive: true });
    writeFileSync(`${folder}/${name}.d.ts`, outputText.replaceAll('.ts";', '.js";'));
  }
}
