import type { Argv } from "yargs";

export function addPackage(cli: Argv): Argv {
  return cli;
}
