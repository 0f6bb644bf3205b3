import type { Argv } from "yargs";

export function addKit(cli: Argv): Argv {
  return cli;
}
