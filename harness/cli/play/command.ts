import type { Argv } from "yargs";

export function addPlay(cli: Argv): Argv {
  return cli;
}
