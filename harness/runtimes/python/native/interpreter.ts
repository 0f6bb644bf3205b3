import { join } from "node:path";
import { execa } from "execa";
import { GraderFault } from "../../../model/fault.ts";

export interface Interpreter {
  /** As it was found: a virtual environment's own `python`, but never a version manager's shim. */
  command: string;
  /** The real program behind `command`. */
  executable: string;
  /** Where its standard library and shared libraries are installed. */
  home: string;
  /** Where it finds modules. */
  path: string[];
  version: [number, number];
}

const PROBE = `
import json, os, sys
print(json.dumps({
    "command": sys.executable,
    "executable": os.path.realpath(getattr(sys, "_base_executable", sys.executable)),
    "home": getattr(sys, "base_prefix", sys.prefix),
    "path": [entry for entry in sys.path if entry],
    "version": sys.version_info[:2],
}))`;

const INSTALL =
  "Install Python 3.9 or newer (on Debian or Ubuntu: sudo apt install python3), or name one with --python PATH.";

const found = new Map<string | undefined, Promise<Interpreter>>();

/** The interpreter asked for, else the first that works. Each is looked up once in a run. */
export function findInterpreter(asked: string | undefined): Promise<Interpreter> {
  const search = found.get(asked) ?? (asked === undefined ? firstThatWorks() : exactly(asked));
  found.set(asked, search);
  // Someone who is watching files may install Python and save again.
  search.catch(() => found.delete(asked));
  return search;
}

async function exactly(command: string): Promise<Interpreter> {
  const interpreter = await probe(command);
  if (interpreter !== undefined && isRecent(interpreter)) return interpreter;
  const cause = interpreter ? `is Python ${interpreter.version.join(".")}` : "could not be run as Python";
  throw new GraderFault("environment", `${command} ${cause}. ${INSTALL}`);
}

async function firstThatWorks(): Promise<Interpreter> {
  const { VIRTUAL_ENV: active } = process.env;
  const inEnvironment = active
    ? [join(active, process.platform === "win32" ? "Scripts/python.exe" : "bin/python")]
    : [];
  for (const command of [...inEnvironment, "python3", "python", "py"]) {
    const interpreter = await probe(command);
    if (interpreter !== undefined && isRecent(interpreter)) return interpreter;
  }
  throw new GraderFault("environment", `No Python 3.9 or newer was found. ${INSTALL}`);
}

function isRecent({ version: [major, minor] }: Interpreter): boolean {
  return major === 3 && minor >= 9;
}

async function probe(command: string): Promise<Interpreter | undefined> {
  // The working directory may be a submission, whose json.py must not be imported here.
  const script = `import sys; sys.path = [entry for entry in sys.path if entry]${PROBE}`;
  try {
    const { stdout } = await execa(command, ["-E", "-B", "-c", script], { stdin: "ignore", timeout: 60_000 });
    const interpreter: Interpreter = JSON.parse(stdout.slice(stdout.lastIndexOf("\n") + 1));
    return Array.isArray(interpreter.version) && Array.isArray(interpreter.path) ? interpreter : undefined;
  } catch {
    return undefined;
  }
}
