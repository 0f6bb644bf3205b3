// Runs the built command, in a process that is capped.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { execa } from "execa";
import { packagePath } from "../../harness/runtimes/node/installation.ts";

export const BIN = packagePath("harness/cli/nimgrade.js");

export interface Options {
  cwd?: string;
  env?: Record<string, string | undefined>;
  input?: string;
  /** In a new process, as a user runs it. A PATH of its own implies that, since programs are looked up only once. */
  isAlone?: boolean;
}

/** Should a guard fail, a test still cannot take the machine's memory, processes or time. */
const CAPS = existsSync("/usr/bin/prlimit") ? ["/usr/bin/prlimit", "--data=4000000000", "--nproc=4096"] : [];
const TIMEOUT_MS = 300_000;

const UNSET = { FORCE_COLOR: undefined, NO_COLOR: undefined, GITHUB_STEP_SUMMARY: undefined };

export async function nimgrade(args: string[], { cwd = ".", env, input = "", isAlone }: Options = {}) {
  const surroundings = { cwd: resolve(cwd), env: { ...process.env, ...UNSET, ...env }, input };
  if (!isAlone && env?.PATH === undefined) return inWarmProcess({ args, ...surroundings });
  const [file, ...rest] = [...CAPS, process.execPath, BIN, ...args];
  const options = { ...surroundings, reject: false, timeout: TIMEOUT_MS, stripFinalNewline: false };
  const { stdout, stderr, exitCode } = await execa(file, rest, options);
  return { stdout, stderr, exitCode };
}

const idle: ChildProcess[] = [];

async function inWarmProcess(request: object) {
  const child = idle.pop() ?? startWarmProcess();
  const timer = setTimeout(() => child.kill("SIGKILL"), TIMEOUT_MS);
  child.send(request);
  const [result] = await once(child, "message").finally(() => clearTimeout(timer));
  idle.push(child);
  return result;
}

/** It ends with this process. */
function startWarmProcess(): ChildProcess {
  const [file, ...rest] = [...CAPS, process.execPath, packagePath("tests/support/warm-command.js")];
  const child = spawn(file, rest, { stdio: ["ignore", "ignore", "inherit", "ipc"] });
  child.on("exit", (code, signal) => child.emit("error", new Error(`The command died: ${signal ?? code}`)));
  child.unref();
  child.channel.unref();
  return child;
}
