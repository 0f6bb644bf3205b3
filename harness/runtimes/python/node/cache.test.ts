import { chmodSync, chownSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { folderWith } from "../../../../tests/support/cli.ts";
import { need } from "../../../../tests/support/needs.ts";
import { cached } from "./cache.ts";

afterEach(() => vi.unstubAllEnvs());

const get = async (key, made) => Buffer.from(await cached([key], async () => Buffer.from(made))).toString();

async function storedFile() {
  const home = folderWith();
  vi.stubEnv("XDG_CACHE_HOME", home);
  await get("key", "first");
  return join(home, "nimgrade", readdirSync(join(home, "nimgrade"))[0]);
}

test("what was made is used again, under its own key alone", async () => {
  await storedFile();
  expect([await get("key", "second"), await get("other", "third")]).toEqual(["first", "third"]);
});

test.for([
  ["damaged", (path) => writeFileSync(path, readFileSync(path).fill(0, 34))],
  ["empty", (path) => writeFileSync(path, "")],
  ["open to other users", (path) => chmodSync(path, 0o666)],
  ["another user's", (path, context) => need(context, "root") && chownSync(path, 65534, 65534)],
])("a file that is %s is made again", async ([, spoil], context) => {
  spoil(await storedFile(), context);
  expect([await get("key", "second"), await get("key", "third")]).toEqual(["second", "second"]);
});

test("a folder that cannot be written costs only time", async () => {
  vi.stubEnv("XDG_CACHE_HOME", join(folderWith({ file: "" }), "file"));
  expect([await get("key", "first"), await get("key", "second")]).toEqual(["first", "second"]);
});
