import { readdirSync, readFileSync } from "node:fs";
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

test("the package exports only what the docs show", () => {
  const read = (path: string) => readFileSync(packagePath(path), "utf8");
  const docs = readdirSync(packagePath("docs")).filter((name) => name.endsWith(".md"));
  const code = docs.flatMap((name) => read(`docs/${name}`).match(/```.*?```|`[^`]+`/gs) ?? []).join(" ");
  const lists = ["harness/index.ts", "harness/authoring/index.ts"].flatMap(
    (path) =>
      read(path).match(/(?<=^export (type )?\{)[^}]+|(?<=^export (interface|async function) )\w+/gm) ?? [],
  );
  const names = lists.join().match(/\b(?!type\b)\w+/g) ?? [];
  expect(names).toEqual(expect.arrayContaining(["grade", "calls", "Report"]));
  expect(names.filter((name) => !new RegExp(`\\b${name}\\b`).test(code))).toEqual([]);
});
