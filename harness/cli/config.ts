import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { BUILT_IN } from "../../specs/index.ts";
import { compile } from "../authoring/compile.ts";
import { builtIn } from "../authoring/node/built-in.ts";
import { sealedCopy } from "../authoring/node/sealed-copy.ts";
import { GraderFault } from "../model/fault.ts";
import { isConfig } from "../model/schemas/validators.ts";
import { CONFIG_FILE, type Config, isModulePath } from "../model/settings.ts";
import { suggestion } from "../model/suggestion.ts";
import { readChecked } from "../runtimes/node/json-file.ts";

/** What a command is about to run. */
export interface Target {
  path: string;
  /** It is one student's, so the whole git repository around it is theirs too. */
  isOneStudents?: boolean;
}

/**
 * The settings of a run: the flags that were given, over the config file, over what a packed copy was made for.
 * The config is the one that `flags` names, or else the one in `folder`.
 */
export function loadConfig(flags: Config & { config?: string }, work?: Target, folder = "."): Config {
  const found = join(folder, CONFIG_FILE);
  const path = flags.config ?? (existsSync(found) ? found : undefined);
  const written = path === undefined ? {} : readConfig(path, flags.assignment);
  const isRunUnasked =
    flags.config === undefined && flags.assignment === undefined && isModulePath(written.assignment ?? "");
  if (isRunUnasked && work !== undefined && isPartOf(work, folder)) {
    throw new GraderFault(
      "usage",
      `${CONFIG_FILE} lies with the work being graded, and names an assignment's module, which would run outside the sandbox. ` +
        `If you wrote both, say so with --config ${CONFIG_FILE}, or name the module with -a.`,
    );
  }
  const sealed = sealedCopy();
  return {
    assignment: sealed?.plan.assignment,
    seed: sealed?.plan.seed,
    ...(isSame(written.assignment, flags.assignment)
      ? written
      : { ...written, options: undefined, reference: undefined }),
    ...Object.fromEntries(Object.entries(flags).filter(([, value]) => value !== undefined)),
  };
}

/** A config's options and reference are those of the assignment that it names. */
function isSame(written: string | undefined, asked: string | undefined): boolean {
  if (written === undefined || asked === undefined || written === asked) return true;
  const folderOf = (path: string): string => resolve(path).replace(/[\\/]assignment\.ts$/, "");
  return isModulePath(asked) && folderOf(written) === folderOf(asked);
}

function isPartOf({ path, isOneStudents }: Target, folder: string): boolean {
  if (!existsSync(path)) return false;
  const real = realpathSync(path);
  // A file that is graded alone may import its neighbours. An archive's neighbours are no part of it.
  const home = isOneStudents && statSync(real).isFile() ? dirname(real) : real;
  const top = (isOneStudents && repositoryAround(home)) || home;
  return (realpathSync(folder) + sep).startsWith(top.endsWith(sep) ? top : top + sep);
}

function repositoryAround(folder: string): string | undefined {
  if (existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : repositoryAround(dirname(folder));
}

function readConfig(path: string, asked: string | undefined): Config {
  const config = readChecked(path, isConfig);
  const requireKnown = (key: string, values: string[], known: () => string[]): void => {
    const unknown = values.find((value) => !known().includes(value));
    if (unknown !== undefined)
      throw new GraderFault(
        "usage",
        `${path}: "${key}" cannot be "${unknown}". ${suggestion(unknown, known())}`,
      );
  };
  const packed = sealedCopy()?.assignment;
  const { assignment } = config;
  if (assignment !== undefined && isModulePath(assignment))
    config.assignment = resolve(dirname(path), assignment);
  else if (assignment !== undefined && assignment !== packed?.id)
    requireKnown("assignment", [assignment], () => [...BUILT_IN]);
  // A module's suites are known only once it has been run.
  if (![asked, assignment].some((it) => isModulePath(it ?? ""))) {
    const suites = (): string[] =>
      BUILT_IN.flatMap((id) => compile(builtIn(id).definition).assignment.suites);
    requireKnown("advice", config.advice?.filter((suite) => !packed?.suites.includes(suite)) ?? [], suites);
  }
  for (const key of ["python", "extensions", "overrides", "gradebook", "roster", "reference"] as const) {
    const value = config[key];
    // A bare command such as `python3.12` is looked up on the PATH.
    if (value !== undefined && (key !== "python" || /[\\/]/.test(value)))
      config[key] = resolve(dirname(path), value);
  }
  return config;
}
