import { readdirSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { execa } from "execa";
import { expect, test } from "vitest";
import { BIN, folderWith } from "../../../tests/support/cli.ts";
import { installationWith } from "../../../tests/support/installation.ts";
import { packagePath } from "./installation.ts";
import { CAN_STORE_MACHINE_CODE } from "./machine-code.ts";

const module = join(folderWith(), "machine-code.cjs");
const entryPoints = [packagePath("harness/runtimes/node/machine-code.ts")];
buildSync({ entryPoints, outfile: module, bundle: true, platform: "node" });

/** What a new Node with these flags makes of each stored engine, and whether V8's own syntax is allowed afterwards. */
async function load(...flags: string[]): Promise<string> {
  const script = `const { storedEngine } = require(process.argv[1]);
    const found = ["quickjs.wasm", "python/engine.wasm"].map((name) => storedEngine(name) !== undefined);
    try { new Function("%IsWasmTrapHandlerEnabled()"); "allowed" } catch { found.join() }`;
  return (await execa(process.execPath, [...flags, "-p", script, module], { cwd: packagePath("dist") }))
    .stdout;
}

test("both engines start from their machine code, where it can be stored", async () => {
  expect(await load()).toBe(`${CAN_STORE_MACHINE_CODE},${CAN_STORE_MACHINE_CODE}`);
});

test.for(["--disable-wasm-trap-handler", "--no-wasm-loop-unrolling"])(
  "a Node that is started with %s compiles the engines for itself",
  async (flag) => expect(await load(flag)).toBe("false,false"),
);

test("damaged machine code is passed over, and the report is the same, down to the count of steps", async () => {
  const copy = installationWith("reference", "specs");
  for (const path of readdirSync(copy, { recursive: true }))
    if (path.endsWith(".native")) truncateSync(join(copy, path), 800_000);
  const work = folderWith({
    "nim.py": "import time\nsum(range(99_999))\nraise Exception(time.perf_counter_ns())",
    "nim.ts":
      "let n = 0;\nconst deeper = () => deeper(n++);\ntry { deeper(); } catch { throw new Error(n); }",
  });
  for (const file of ["nim.py", "nim.ts"]) {
    const check = (bin: string) =>
      execa(process.execPath, [bin, "check", file, "-a", "lab02"], { cwd: work, reject: false });
    const [stored, compiled] = await Promise.all([BIN, join(copy, "harness/cli/nimgrade.js")].map(check));
    expect(stored.stdout).toMatch(/(Exception|Error): \d{4}/);
    expect(compiled.stdout).toBe(stored.stdout);
  }
});
