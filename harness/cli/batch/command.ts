import type { Argv } from "yargs";

export function addBatch(cli: Argv): Argv {
  return cli;
}
