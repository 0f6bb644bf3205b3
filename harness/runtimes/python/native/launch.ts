import { randomInt } from "node:crypto";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { GraderFault } from "../../../model/fault.ts";
import type { Isolation } from "../../../model/report.ts";
import type { Settings } from "../../../model/settings.ts";
import { asFields, asList, asText, type Fields, parseReply } from "../../replies.ts";
import type { Link } from "../link.ts";
import { driverProgram } from "../node/driver.ts";
import { BLOCKED_BY_APPARMOR, findBubblewrap, isBlockedByAppArmor, sandboxArguments } from "./bubblewrap.ts";
import { type Command, startChild } from "./child.ts";
import { findInterpreter, type Interpreter } from "./interpreter.ts";

const START_MS = 15_000;
const MIB = 1024 * 1024;

/** A running driver that has not yet been told of any submission. */
export interface Launched {
  link: Link;
  isolation: Isolation;
}

class StartFailure extends GraderFault {
  constructor(cause: string) {
    super("environment", cause);
  }
}

/** Starts the driver in the strongest isolation that works here, if the settings accept it. */
export async function launch(settings: Settings): Promise<Launched> {
  const python = await findInterpreter(settings.python);
  const sandboxed = await launchInBubblewrap(python, settings);
  if (typeof sandboxed !== "string") return { link: sandboxed, isolation: "bubblewrap" };
  const switchesUser = settings.sandbox === "container" && process.getuid?.() === 0;
  if (settings.sandbox === "container" && !switchesUser) {
    throw new GraderFault(
      "refused",
      `Python is not run without a sandbox, and ${sandboxed}. Run the grader as root, ` +
        "so that it can switch to an unprivileged user, or where bubblewrap works.",
    );
  }
  if (settings.sandbox === "required") {
    throw new GraderFault(
      "refused",
      `This machine's Python is not run without a sandbox, and ${sandboxed}.\n` +
        "If the code is your own, add --no-sandbox. In a kit, that is: npm test -- --no-sandbox\n" +
        "Other people's code could then read and change your files. For theirs, install bubblewrap on Linux, " +
        "or give the flag only in a throwaway machine. In the API, it is requireSandbox: false.",
    );
  }
  // Far above the ids of real users, and different each time, so that submissions do not share one.
  const uid = switchesUser ? randomInt(61_000, 65_000) : null;
  return {
    link: await launchPlainly(python, settings, uid),
    isolation: switchesUser ? "unprivileged-user" : "process",
  };
}

/** Whether this bubblewrap can bound a folder's size, once that is known. */
let boundsDisk: boolean | undefined;

/** The child, or why there is none. */
async function launchInBubblewrap(python: Interpreter, settings: Settings): Promise<Link | string> {
  const file = findBubblewrap();
  if (file === undefined) return "bubblewrap (bwrap) is not installed";
  const diskBytes = 2 * settings.limits.outputKiB * 1024 + 40 * MIB;
  let cause = "";
  for (const bounded of boundsDisk === undefined ? [true, false] : [boundsDisk]) {
    const { args, env } = pythonCommand(python, settings);
    const sandbox = sandboxArguments(python, bounded ? diskBytes : undefined);
    try {
      const child = await handshake(
        { file, args: [...sandbox, python.executable, ...args], env, cwd: "/" },
        python,
        null,
      );
      boundsDisk = bounded;
      return child;
    } catch (error) {
      // Once it has worked, a failure is a fault of the moment, and no reason to do without it.
      if (!(error instanceof StartFailure) || boundsDisk !== undefined) throw error;
      cause = error.message;
    }
  }
  return isBlockedByAppArmor() ? BLOCKED_BY_APPARMOR : `bubblewrap does not work here (${cause})`;
}

async function launchPlainly(python: Interpreter, settings: Settings, uid: number | null): Promise<Link> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "nimgrade-")));
  const remove = (): void => {
    try {
      rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    } catch {
      // Student code can make its folder hard to remove. That must not cost anyone a verdict.
    }
  };
  try {
    const child = await handshake(
      { ...pythonCommand(python, settings), file: python.executable, cwd: folder },
      python,
      uid,
    );
    return { ...child, close: () => child.close().then(remove) };
  } catch (error) {
    remove();
    throw error;
  }
}

function pythonCommand(python: Interpreter, settings: Settings): Pick<Command, "args" | "env"> {
  const { SystemRoot } = process.env;
  return {
    // Without `site` it starts sooner. The driver is told the module path that `site` would have made.
    args: ["-S", "-B", "-X", "utf8", "-c", driverProgram("main").script],
    env: {
      PYTHONHOME: python.home,
      PYTHONHASHSEED: String(settings.sandboxSeed ?? settings.seed),
      TZ: "UTC",
      MALLOC_ARENA_MAX: "1",
      ...(SystemRoot && { SystemRoot }),
    },
  };
}

async function handshake(command: Command, python: Interpreter, uid: number | null): Promise<Link> {
  const child = startChild(command);
  const exchange = async (json: string): Promise<Fields> => {
    let reply = "";
    child.send(json);
    const ending = await child.listen({ limitMs: START_MS, totalMs: START_MS }, (line) => {
      reply = line;
      return true;
    });
    if (ending === undefined && reply.startsWith('{"done"')) return asFields(parseReply(reply).done);
    throw new StartFailure(
      `Python did not start: ${ending?.ended === "exited" ? ending.stderr.split("\n").at(-1) : "no answer"}`,
    );
  };
  try {
    await exchange(driverProgram("main").input);
    const setup = { path: python.path, uid, isolated: uid !== null || command.cwd === "/" };
    const [unreadable] = asList((await exchange(JSON.stringify(setup))).unreadable, asText);
    if (unreadable === undefined) return child;
    throw new StartFailure(
      `Student code could not read Python's modules in ${unreadable}. Use a Python that every user can read.`,
    );
  } catch (error) {
    await child.close();
    throw error;
  }
}
