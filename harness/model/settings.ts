export interface Limits {
  /** Work allowed for loading the module. */
  loadMs: number;
  /** Work allowed for one call. */
  callMs: number;
  /** Work allowed for all planned calls together. */
  totalMs: number;
  /** Work allowed for sampling random walks. */
  samplingMs: number;
  /** Memory for the student's own data. */
  memoryMiB: number;
  /** Output of the load, or of one call. */
  outputKiB: number;
}

export const DEFAULT_LIMITS: Limits = {
  loadMs: 2500,
  callMs: 1000,
  totalMs: 7000,
  samplingMs: 60_000,
  memoryMiB: 128,
  outputKiB: 4096,
};

export const CONFIG_FILE = "nimgrade.config.json";

/** Where a kit holds its copy of nimgrade: in a hidden folder, which is never searched for a submission. */
export const KIT_CHECKER = ".nimgrade/nimgrade.tgz";

export const DEFAULT_SEED = 0;
export const MAX_SEED = 0xffff_ffff;

/** Everything that grading one submission depends on, with defaults resolved. */
export interface Settings {
  /** A built-in assignment's id, or the path of a module. When absent, it is told from the submission's names. */
  assignment?: string | undefined;
  /** Varies the assignment, in the ways that it offers. */
  options?: Record<string, unknown> | undefined;
  /** The path of a solution to take the place of the assignment's own. */
  reference?: string | undefined;
  /** A pattern that pins the file to grade. */
  entry?: string | undefined;
  seed: number;
  /** Seeds the student's own randomness in place of a `seed` that student code must not learn. */
  sandboxSeed?: number;
  /** A Python interpreter, by path or command name. */
  python?: string | undefined;
  /** Suites whose failures are shown but not scored. */
  advice: string[];
  limits: Limits;
  /**
   * What to do with Python where bubblewrap does not work: `required` refuses to run it, `preferred`
   * runs it in a plain process, and `container`, for a grader that is root, as an unprivileged user.
   */
  sandbox: "required" | "preferred" | "container";
}

/** `nimgrade.config.json`. Paths in it are relative to the file. */
export interface Config {
  schema?: "nimgrade/config/1";
  assignment?: string;
  options?: Record<string, unknown>;
  reference?: string;
  entry?: string;
  seed?: number;
  python?: string;
  format?: string;
  advice?: string[];
  limits?: Partial<Limits>;
  jobs?: number;
  deadline?: string;
  late?: "flag" | "zero";
  extensions?: string;
  overrides?: string;
  gradebook?: string;
  column?: string;
  roster?: string;
  points?: number;
  latePenalty?: number;
  missing?: "skip" | "zero";
  replace?: boolean;
  sources?: boolean;
}

export function resolveSettings(config: Config, sandbox: Settings["sandbox"] = "required"): Settings {
  return {
    assignment: config.assignment,
    options: config.options,
    reference: config.reference,
    entry: config.entry,
    seed: config.seed ?? DEFAULT_SEED,
    python: config.python,
    advice: config.advice ?? [],
    limits: { ...DEFAULT_LIMITS, ...config.limits },
    sandbox,
  };
}

/** Whether an `assignment` setting is the path of a module or its folder, rather than an id. */
export function isModulePath(assignment: string): boolean {
  return /[\\/.]/.test(assignment);
}
