import { chmodSync, existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { packagePath } from "../harness/runtimes/node/installation.ts";
import { BIN, folderWith } from "./support/cli.ts";
import { need } from "./support/needs.ts";

const README = readFileSync(packagePath("README.md"), "utf8");
const blocks = (language: string) =>
  [...README.matchAll(new RegExp(`\`\`\`${language}\\n(.*?)\`\`\``, "gs"))].map(([, text]) => text);

/** Runs a line as typed in a clone. Installing and testing are what is going on already, so `npm` does nothing. */
function typed(line: string) {
  const cwd = folderWith({
    "bin/npm": "#!/bin/sh\n",
    "bin/nimgrade": `#!/bin/sh\nexec node "${BIN}" "$@"\n`,
  });
  for (const name of ["npm", "nimgrade"]) chmodSync(join(cwd, "bin", name), 0o755);
  for (const name of ["harness", "fixtures", "reference"]) symlinkSync(packagePath(name), join(cwd, name));
  const env = { PATH: join(cwd, "bin") + delimiter + process.env.PATH, FORCE_COLOR: undefined };
  return execa("sh", ["-c", line], { cwd, env, input: "", reject: false, stripFinalNewline: false });
}

const commands = blocks("sh").flatMap((block) => block.replaceAll("\\\n", "").split("\n"));

test.for(commands.filter((line) => line.includes("nimgrade")))("%s", async (line, context) => {
  if (/\.py\b|batch/.test(line)) need(context, "python");
  if (line.includes("batch")) need(context, "bubblewrap");
  const { exitCode, stdout, stderr } = await typed(line);
  expect(exitCode, stdout + stderr).toBe(0);
  expect(stdout).not.toBe("");
});

test("the report that the README shows is the real one", async () => {
  const [, command, shown] = /^\$ (.*?)\n(.*)/s.exec(blocks("console")[0]);
  expect((await typed(command)).stdout).toBe(shown);
});

test("every link in the README and the docs leads to a file, and to a heading in it", () => {
  const docs = readdirSync(packagePath("docs")).filter((name) => name.endsWith(".md"));
  const read = (page) => readFileSync(packagePath(page), "utf8");
  const links = ["README.md", "CHANGELOG.md", ...docs.map((name) => join("docs", name))].flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)/g)].map(([, file, anchor]) => ({
      path: file ? join(dirname(page), file) : page,
      anchor,
    })),
  );
  const anchorsIn = (page) =>
    read(page)
      .match(/(?<=^#+ ).*/gm)
      .map((it) =>
        it
          .toLowerCase()
          .replace(/[^\w -]/g, "")
          .replaceAll(" ", "-"),
      );
  const isSound = ({ path, anchor }) =>
    existsSync(packagePath(path)) && (!anchor || anchorsIn(path).includes(anchor));
  expect(links.length).toBeGreaterThan(20);
  expect(links.filter((it) => !isSound(it))).toEqual([]);
});
