import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../../node/installation.ts";

let program: { bootstrap: string; input: string } | undefined;

/** A script that starts one of the driver's modules, and the line of input from which it takes them all. */
export function driverProgram(start: "main" | "embedded"): { script: string; input: string } {
  const folder = packagePath("dist/python/nimgrade_driver");
  const read = (file: string): [string, string] => [
    `nimgrade_driver.${file}`.replace(/(\.__init__)?\.py$/, ""),
    readFileSync(join(folder, file), "utf8"),
  ];
  program ??= {
    bootstrap: readFileSync(packagePath("dist/python/bootstrap.py"), "utf8"),
    input: JSON.stringify(Object.fromEntries(readdirSync(folder).sort().map(read))),
  };
  const script = `${program.bootstrap}__import__("nimgrade_driver.${start}", fromlist=["main"]).main()\n`;
  return { script, input: program.input };
}
