import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { execaNode } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { newestOnly } from "../../harness/cli/check/watch.ts";
import { BIN, edited, folderWith, nimgrade, reference } from "../support/cli.ts";
import { need } from "../support/needs.ts";

const SOLUTION = reference("lab02/nim.ts");

function watch(cwd, args = []) {
  const child = execaNode(BIN, ["check", "--watch", ...args], { cwd, reject: false, env: { NO_COLOR: "1" } });
  onTestFinished(async () => {
    child.kill("SIGINT");
    await child;
  });
  let output = "";
  child.stdout.on("data", (chunk) => {
    output += chunk;
  });
  return {
    /** Does something, and waits for a report that holds the text. */
    async shows(text, action = () => {}) {
      const from = output.length;
      action();
      await expect.poll(() => output.slice(from), { timeout: 60_000 }).toContain(text);
    },
    reports: () => output.split("Score: ").length - 1,
  };
}

test.for([
  ["nim.ts", "(", "for (let turn = 0; ; turn++);"],
  ["nim.py", "(", "while True: pass"],
])(
  "%s is graded after each kind of save, through errors and endless loops",
  async ([name, broken, loop], context) => {
    const solution = reference(`lab02/${name}`);
    const config = {
      limits: { loadMs: 500 },
      python: name === "nim.py" ? need(context, "python") : undefined,
    };
    const folder = folderWith({ [name]: solution, "nimgrade.config.json": JSON.stringify(config) });
    const file = join(folder, name);
    const saveByRename = (text) => {
      writeFileSync(`${file}.tmp`, text);
      renameSync(`${file}.tmp`, file);
    };
    const { shows } = watch(folder, ["--config", "nimgrade.config.json"]);
    await shows("10/10");
    await shows("cannot be read", () => writeFileSync(file, solution + broken));
    await shows("10/10", () => saveByRename(solution));
    await shows("time limit", () => saveByRename(solution + loop));
    await shows("10/10", () => {
      renameSync(file, `${file}~`);
      writeFileSync(file, solution);
    });
    await shows("No file to grade", () => rmSync(file));
    await shows("10/10", () => writeFileSync(file, solution));
  },
);

test("it follows a named file, a helper in a new folder, and the config", async () => {
  const folder = folderWith({ "work.js": 'export * from "./lib/all.ts";\n', "nimgrade.config.json": "{}" });
  const { shows } = watch(folder, ["work.js", "-a", "lab02", "--config", "nimgrade.config.json"]);
  await shows("lib/all.ts");
  await shows("opens with a comment", () => {
    mkdirSync(join(folder, "lib"));
    writeFileSync(join(folder, "lib/all.ts"), SOLUTION);
  });
  await shows("10/10", () =>
    writeFileSync(join(folder, "nimgrade.config.json"), '{"advice":["documentation"]}'),
  );
  await shows("Score: 0/10", () =>
    writeFileSync(join(folder, "lib/all.ts"), edited(SOLUTION, "=== 0", "=== 1")),
  );
});

test("its own report is no reason to report again", async () => {
  const folder = folderWith({ "nim.ts": SOLUTION });
  const { shows, reports } = watch(folder, ["--format", "json", "--out", "report.json"]);
  await shows("10/10");
  await expect
    .poll(() => JSON.parse(readFileSync(join(folder, "report.json"), "utf8")).score, { timeout: 60_000 })
    .toBe(10);
  await sleep(700);
  expect(reports()).toBe(1);
});

test("a path that does not exist cannot be watched", async () => {
  expect((await nimgrade(["check", "--watch", "no-such-folder"])).exitCode).toBe(2);
});

test("a slow result neither delays nor replaces a newer one", async () => {
  const [finishers, used] = [[], []];
  const ask = newestOnly(
    () => new Promise((finish) => finishers.push(finish)),
    async (result) => void used.push(result),
  );
  for (let times = 0; times < 4; times++) ask();
  expect(finishers).toHaveLength(2);
  finishers[1]("second");
  await sleep(0);
  finishers[2]("newest");
  finishers[0]("first");
  await sleep(0);
  expect([used, finishers.length]).toEqual([["newest"], 3]);
});
