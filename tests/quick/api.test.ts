import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { expect, test } from "vitest";
import { packagePath } from "../../harness/runtimes/node/installation.ts";

test("grade() leaves V8's flags as its caller had them", async () => {
  // The tag is derived from the flags.
  const script = `import { cachedDataVersionTag as tag } from "node:v8";
    import { grade } from "${pathToFileURL(packagePath("dist/index.js"))}";
    const before = tag();
    const scores = [];
    for (const file of ["nim.ts", "nim.py"]) scores.push((await grade("specs/lab02/starter/" + file)).score);
    console.log(scores.join(), tag() === before);`;
  const { stdout } = await execa(process.execPath, ["--input-type=module", "-e", script]);
  expect(stdout).toBe("0,0 true");
});
