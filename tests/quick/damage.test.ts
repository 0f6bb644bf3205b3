// A damaged installation gives the right grade or none.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { execaNode } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { CHECKER_BIN } from "../../harness/distribution/checker.ts";
import { packagePath } from "../../harness/runtimes/node/installation.ts";
import { MANIFEST, readManifest } from "../../harness/runtimes/node/manifest.ts";
import { installationWith } from "../support/installation.ts";

const copy = installationWith("reference", "specs");
const { files, speedUps } = readManifest();

function damage(path: string, how: "zeroed" | "deleted" = "zeroed"): void {
  const file = join(copy, path);
  const bytes = readFileSync(file);
  onTestFinished(() => writeFileSync(file, bytes));
  const middle = bytes.length >> 1;
  if (how === "deleted") rmSync(file);
  else writeFileSync(file, Buffer.from(bytes).fill(0, middle, Math.min(middle + 4096, bytes.length)));
}

const run = (...args: string[]) => execaNode(CHECKER_BIN, args, { cwd: copy, reject: false, all: true });

test("every file that is stored and can be run has a checksum", () => {
  const stored = readdirSync(packagePath("dist"), { recursive: true, withFileTypes: true })
    .filter((item) => item.isFile())
    .map((item) => relative(packagePath(), join(item.parentPath, item.name)))
    .filter((path) => !/^dist\/(tools|types)\//.test(path));
  expect(stored.sort()).toEqual([MANIFEST, ...Object.keys({ ...files, ...speedUps })].sort());
});

test("damaged speed-ups are passed over", async () => {
  expect(Object.keys(speedUps)).toEqual(expect.arrayContaining(["dist/main.cache", "dist/plans/lab02.json"]));
  for (const path of Object.keys(speedUps)) damage(path);
  expect(await run("check", "reference/lab02/nim.ts")).toMatchObject({ exitCode: 0 });
});

test.for([
  ["dist/python/snapshot.bin", "zeroed", "check reference/lab02/nim.py"],
  ["dist/python/library.zip", "deleted", "check reference/lab02/nim.py"],
  ["dist/python/engine.wasm", "zeroed", "batch reference -a lab02 --entry nim.py --out grades"],
  ["dist/python/snapshot.bin", "zeroed", "kit lab02 --language python --out kit"],
  ["dist/quickjs.wasm", "zeroed", "check reference/lab02/nim.ts"],
  ["dist/worker.cjs", "zeroed", "check reference/lab02/nim.ts"],
  ["dist/assignments/lab02.json", "zeroed", "check reference/lab02/nim.ts"],
  ["dist/main.cjs", "zeroed", "check reference/lab02/nim.ts"],
  ["dist/cached-script.cjs", "zeroed", "check reference/lab02/nim.ts"],
  [MANIFEST, "zeroed", "check reference/lab02/nim.ts"],
] as const)("with %s %s, there is no grade from %s", async ([path, how, command]) => {
  damage(path, how);
  const { exitCode, all } = await run(...command.split(" "));
  expect([exitCode, all]).toEqual([2, expect.stringContaining("Reinstall")]);
});
