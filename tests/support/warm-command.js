// Runs one command of the build after another, so that tests do not pay for Node's start and cold engines each time.
import { createRequire } from "node:module";
import { Readable } from "node:stream";

const { run } = createRequire(import.meta.url)("../../dist/cached-script.cjs").runCached("main").exports;

process.on("disconnect", () => process.exit());
process.on("message", async ({ args, cwd, env, input }) => {
  const written = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    process[name].write = (text) => {
      written[name] += text;
      return true;
    };
  }
  const stdin = Readable.from([Buffer.from(input)]);
  Object.defineProperty(process, "stdin", { value: stdin, configurable: true });
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
  process.chdir(cwd);
  process.exitCode = 0;
  await run(args);
  process.removeAllListeners("SIGINT");
  process.stdout.removeAllListeners("error");
  process.send({ ...written, exitCode: process.exitCode });
});
