import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect } from "vitest";
import { packagePath } from "../../harness/runtimes/node/installation.ts";

/** Does what a page of the docs says: saves each block that names a file, and runs each command in a `shell`. */
export async function follow(page: string, folder: string, shell): Promise<number> {
  const blocks = readFileSync(packagePath(page), "utf8").matchAll(
    /```(\w+)(?: file=(\S+)| status=(\d))?\n(.*?)```/gs,
  );
  let commands = 0;
  for (const [, language, file, status = 0, text] of blocks) {
    if (file !== undefined) {
      mkdirSync(dirname(join(folder, file)), { recursive: true });
      writeFileSync(join(folder, file), text);
      continue;
    }
    commands++;
    if (language === "sh") {
      const { exitCode, all } = await shell(text);
      expect(exitCode, text + all).toBe(Number(status));
    } else expect(`${(await shell(text.slice(2, text.indexOf("\n")))).all}\n`).toBe(text.replace(/.*\n/, ""));
  }
  return commands;
}
