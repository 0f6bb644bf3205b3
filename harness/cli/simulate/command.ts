import type { Argv } from "yargs";

export function addSimulate(cli: Argv): Argv {
  return cli;
}
