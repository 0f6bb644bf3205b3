import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { assignments } from "../../specs/index.ts";
import { sealedPlan } from "../authoring/plans.ts";
import { GraderFault } from "../model/fault.ts";
import { isConfig } from "../model/schemas/validators.ts";
import type { Config } from "../model/settings.ts";
import { readChecked, suggestion } from "../runtimes/node/json-file.ts";

export const CONFIG_FILE = "nimgrade.config.json";

/** The settings of a run: the flags that were given, over the config file, over what a packed copy was made for. */
export function loadConfig(flags: Config & { config?: string }, folder = "."): Config {
  const found = join(folder, CONFIG_FILE);
  const path = flags.config ?? (existsSync(found) ? found : undefined);
  const given = Object.entries(flags).filter(([, value]) => value !== undefined);
  const sealed = sealedPlan();
  return {
    assignment: sealed?.assignment,
    seed: sealed?.seed,
    ...(path === undefined ? {} : readConfig(path)),
    ...Object.fromEntries(given),
  };
}

function readConfig(path: string): Config {
  const config = readChecked(path, isConfig);
  const requireKnown = (key: string, values: string[], known: string[]): void => {
    const unknown = values.find((value) => !known.includes(value));
    if (unknown !== undefined)
      throw new GraderFault(
        "usage",
        `${path}: "${key}" cannot be "${unknown}". ${suggestion(unknown, known)}`,
      );
  };
  requireKnown(
    "assignment",
    config.assignment === undefined ? [] : [config.assignment],
    assignments.map(({ id }) => id),
  );
  requireKnown(
    "advice",
    config.advice ?? [],
    assignments.flatMap(({ suites }) => suites),
  );
  for (const key of ["python", "extensions", "overrides", "gradebook", "roster", "reference"] as const) {
    const value = config[key];
    // A bare command such as `python3.12` is looked up on the PATH.
    if (value !== undefined && (key !== "python" || /[\\/]/.test(value)))
      config[key] = resolve(dirname(path), value);
  }
  return config;
}
