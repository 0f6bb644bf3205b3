import type { Argv } from "yargs";

export function addHook(cli: Argv): Argv {
  return cli;
}
