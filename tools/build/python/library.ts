import { unzipSync, zipSync } from "fflate";
import { LIBRARY_FOLDER } from "../../../harness/runtimes/python/embedded/abi.ts";
import { ZIP_OPTIONS } from "../../../harness/runtimes/python/embedded/parts.ts";

/** Bridges to JavaScript and to C, which have nothing behind them here. Importing one fails in the usual way. */
const LEFT_OUT = /^(_?pyodide\/|ctypes\/|webbrowser\.py$|antigravity\.py$)/;

/** Python's standard library, under the paths that it has in the engine. */
export function librarySources(pyodides: Uint8Array): Uint8Array {
  const files = Object.entries(
    unzipSync(pyodides, { filter: ({ name }) => name.endsWith(".py") && !LEFT_OUT.test(name) }),
  );
  return zipSync(
    Object.fromEntries(files.map(([name, bytes]) => [`${LIBRARY_FOLDER}/${name}`, bytes])),
    ZIP_OPTIONS,
  );
}
