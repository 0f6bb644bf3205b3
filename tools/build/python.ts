// The runtimes of Python. All of it goes into `dist/python`, which a kit for TypeScript leaves out.
import { cpSync } from "node:fs";
import type { Metafile } from "esbuild";

const PYTHON = "harness/runtimes/python";

export async function buildPython(): Promise<Metafile[]> {
  const driver = `${PYTHON}/nimgrade_driver`;
  const filter = (path: string): boolean => path === driver || path.endsWith(".py");
  cpSync(driver, "dist/python/nimgrade_driver", { recursive: true, filter });
  cpSync(`${PYTHON}/bootstrap.py`, "dist/python/bootstrap.py");
  return [];
}
