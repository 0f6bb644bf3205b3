/** The folders beside this file. The first is assumed when nothing tells which assignment is meant. */
export const BUILT_IN: readonly [string, ...string[]] = ["lab02", "activity8"];
