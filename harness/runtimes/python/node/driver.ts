import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { packagePath } from "../../node/installation.ts";

let program: { bootstrap: string; input: string } | undefined;

/** A script that starts one of the driver's modules, and the line of input from which it takes them all. */
export function driverProgram(start: "main" | "embedded"): { script: string; input: string } {
  const folder = packagePath("dist/python/nimgrade_driver");
  const read = (file: string): [string, string] => [
    basename(file, ".py"),
    readFileSync(join(folder, file), "utf8"),
  ];
  program ??= {
    bootstrap: readFileSync(packagePath("dist/python/bootstrap.py"), "utf8"),
    input: JSON.stringify(Object.fromEntries(readdirSync(folder).sort().map(read))),
  };
  const source = JSON.stringify(`${program.bootstrap}start("${start}")\n`);
  const script = `exec(compile(${source}, "<nimgrade>", "exec"), {"__builtins__": dict(vars(__builtins__))})`;
  return { script, input: program.input };
}
