import { unzipSync, type ZipOptions, zipSync } from "fflate";
import { LIBRARY_FOLDER } from "../../../harness/runtimes/python/embedded/abi.ts";

/** Not compressed, since every way of handing it out compresses it, and with a fixed date. */
export const ZIP_OPTIONS: ZipOptions = { level: 0, mtime: new Date(2000, 0) };

/** Pyodide's bridges to JavaScript, which have nothing behind them here. */
const LEFT_OUT = /^(_?pyodide\/|webbrowser\.py$|antigravity\.py$)/;

/** Python's standard library, under the paths that it has in the engine. */
export function makeLibrary(pyodides: Uint8Array): Uint8Array {
  const files = Object.entries(
    unzipSync(pyodides, { filter: ({ name }) => name.endsWith(".py") && !LEFT_OUT.test(name) }),
  );
  return zipSync(
    Object.fromEntries(files.map(([name, bytes]) => [`${LIBRARY_FOLDER}/${name}`, bytes])),
    ZIP_OPTIONS,
  );
}
