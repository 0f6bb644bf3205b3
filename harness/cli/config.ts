import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { BUILT_IN } from "../../specs/index.ts";
import { compile } from "../authoring/compile.ts";
import { builtIn } from "../authoring/node/built-in.ts";
import { sealedCopy } from "../authoring/node/sealed-copy.ts";
import { GraderFault } from "../model/fault.ts";
import { isConfig } from "../model/schemas/validators.ts";
import {
  CONFIG_FILE,
  type Config,
  DEFAULT_SEED,
  isModulePath,
  KIT_CHECKER,
  resolveSettings,
  type Settings,
} from "../model/settings.ts";
import { suggestion } from "../model/suggestion.ts";
import { readChecked } from "../runtimes/node/json-file.ts";

/** What a command is about to run. */
export interface Target {
  path: string;
  /** It is one student's, so the whole git repository around it is theirs too. */
  isOneStudents?: boolean;
}

/** These can neither run something nor change a verdict. Nor can a key that only repeats its default. */
const HARMLESS = ["$schema", "schema", "format", "jobs"];
const DEFAULTS: Record<string, unknown> = { seed: DEFAULT_SEED, advice: [], limits: {} };
/** What a kit is handed out with. Its checker is the student's own, and gives no grade. */
const KIT_SETTINGS = ["seed", "advice", "limits", "entry"];

const IN_A_KIT = "run npm install and then npm test";

/**
 * The settings of a run: the flags that were given, over the config file, over what a packed copy was made for.
 * The config is the one that `flags` names, or else the one in `folder`.
 */
export function loadConfig(flags: Config & { config?: string }, work?: Target, folder = "."): Config {
  const sealed = sealedCopy();
  const found = join(folder, CONFIG_FILE);
  const path = flags.config ?? (existsSync(found) ? found : undefined);
  const { options, reference, ...rest } = path === undefined ? {} : readConfig(path, flags.assignment);
  const written = isSame(rest.assignment, flags.assignment) ? { ...rest, options, reference } : rest;
  const given = Object.fromEntries(Object.entries(flags).filter(([, value]) => value !== undefined));
  if (flags.config === undefined && path !== undefined && work !== undefined && isPartOf(work, folder))
    requireHarmless(path, written, given);
  return { assignment: sealed?.plan.assignment, seed: sealed?.plan.seed, ...written, ...given };
}

/** The settings of a command that runs one student's work. */
export function settingsOf(config: Config, { sandbox }: { sandbox?: boolean }): Settings {
  return resolveSettings(config, sandbox === false ? "preferred" : "required");
}

/** Whoever wrote the work may have written this config too. A key that a flag overrides has no effect. */
function requireHarmless(path: string, written: Config, given: object): void {
  const allowed = [...HARMLESS, ...(sealedCopy() === undefined ? [] : KIT_SETTINGS), ...Object.keys(given)];
  const isHarmless = (key: string, value: unknown): boolean =>
    allowed.includes(key) ||
    isDeepStrictEqual(value, DEFAULTS[key]) ||
    (key === "assignment" && !isModulePath(String(value)));
  const keys = Object.entries(written).flatMap(([key, value]) =>
    value === undefined || isHarmless(key, value) ? [] : `"${key}"`,
  );
  if (keys.length === 0) return;
  const inKit = sealedCopy() === undefined && isInKit(path) ? ` In your own kit, ${IN_A_KIT}.` : "";
  throw new GraderFault(
    "usage",
    `${path} lies inside the work being graded, and sets ${keys.join(", ")}, which could run a program or change a score. ` +
      `If the file is yours, say so with --config ${path}. Otherwise run nimgrade from a folder of your own.${inKit}`,
  );
}

function isInKit(config: string): boolean {
  return existsSync(join(dirname(config), KIT_CHECKER));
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
  else if (assignment !== undefined && assignment !== packed?.id && !BUILT_IN.includes(assignment)) {
    if (!isInKit(path)) requireKnown("assignment", [assignment], () => [...BUILT_IN]);
    else if (asked === undefined)
      throw new GraderFault(
        "usage",
        `This is a kit for ${assignment}, which only its own checker knows. In its folder, ${IN_A_KIT}.`,
      );
  }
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
