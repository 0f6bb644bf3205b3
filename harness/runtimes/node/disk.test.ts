import { Dirent, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { folderWith } from "../../../tests/support/cli.ts";
import { openFiles, sourceAt } from "./disk.ts";

test("what Windows lists as a link is left out only if it is one", () => {
  const folder = folderWith({ "nim.ts": "", "lib/a.ts": "" });
  symlinkSync(join(folder, "nim.ts"), join(folder, "link.ts"));
  const answers = { isSymbolicLink: true, isFile: false, isDirectory: false };
  for (const [name, answer] of Object.entries(answers)) {
    const spy = vi.spyOn(Dirent.prototype, name).mockReturnValue(answer);
    onTestFinished(() => spy.mockRestore());
  }
  expect(Object.fromEntries(openFiles(sourceAt(folder)).list(""))).toEqual({
    lib: "folder",
    "nim.ts": "file",
  });
});
