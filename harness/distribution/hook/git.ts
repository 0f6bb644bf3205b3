import { execFile } from "node:child_process";
import { GraderFault } from "../../model/fault.ts";

const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;

/** Runs git in the student's own repository, with their own settings. */
export function runGit(folder: string, args: string[], input = ""): Promise<Buffer> {
  const options = { cwd: folder, encoding: "buffer", maxBuffer: MAX_OUTPUT_BYTES } as const;
  return new Promise((resolve, reject) => {
    const child = execFile("git", args, options, (error, stdout, stderr) => {
      if (error === null) return resolve(stdout);
      const cause = error.code === "ENOENT" ? "it is not installed" : String(stderr).split("\n", 1)[0];
      reject(new GraderFault("environment", `git ${args[0]} failed: ${cause || error.message}`));
    });
    // Git may end before reading its input. Its exit status tells of that.
    child.stdin?.on("error", () => {}).end(input);
  });
}

/** Git's answer, without the line feed that ends it. */
export async function askGit(folder: string, ...args: string[]): Promise<string> {
  return String(await runGit(folder, args)).replace(/\n$/, "");
}

/** The id of the object that a name such as `HEAD^{commit}` stands for, if there is one. */
export function objectNamed(name: string): Promise<string | undefined> {
  return askGit(".", "rev-parse", "--verify", "--quiet", name).catch(() => undefined);
}
