import { type ExecFileException, execFile } from "node:child_process";
import { GraderFault } from "../../model/fault.ts";
import { MIB } from "../sources/limits.ts";

/** Runs a git command, and returns its output. */
export type Git = (args: string[], input?: string, maxBytes?: number) => Promise<Buffer>;

const GIT_MS = 120_000;
/** Room to list some 50,000 files. A few small objects can spell out billions. */
const MAX_LISTING_BYTES = 8 * MIB;
/** A broken branch draws only a warning, and would pass for an empty repository. */
const COMPLAINT = /^(error|fatal|warning: ignoring)/m;

export function gitIn(folder: string, objects: string): Git {
  const { PATH, SystemRoot } = process.env;
  // No HOME and none of the caller's GIT_ variables: the instructor's own settings play no part.
  const env = {
    PATH,
    SystemRoot,
    LC_ALL: "C",
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_NO_REPLACE_OBJECTS: "1",
    GIT_DIR: folder,
    GIT_OBJECT_DIRECTORY: objects,
  };
  return (args, input = "", maxBytes = MAX_LISTING_BYTES) =>
    new Promise((resolve, reject) => {
      const options = { cwd: folder, env, encoding: "buffer", maxBuffer: maxBytes, timeout: GIT_MS } as const;
      const child = execFile("git", args, options, (error, stdout, stderr) => {
        // A report holds no absolute path.
        const said = stderr.toString().replaceAll(objects, "objects").replaceAll(folder, ".git");
        if (error === null && !COMPLAINT.test(said)) resolve(stdout);
        else reject(faultOf(error?.code, said));
      });
      // Git may end before reading its input. Its exit status tells of that.
      child.stdin?.on("error", () => {}).end(input);
    });
}

function faultOf(code: ExecFileException["code"], said: string): GraderFault {
  if (code === "ENOENT")
    return new GraderFault("environment", "Reading a repository needs git, which is not installed.");
  if (code === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER")
    return new GraderFault("refused", "The git repository holds too many files or commits to be listed.");
  const cause = said.split("\n", 1)[0] || "git was stopped";
  return new GraderFault("refused", `The git repository could not be read (${cause}).`);
}
