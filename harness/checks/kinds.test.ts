import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { folderWith } from "../../tests/support/cli.ts";
import { authored } from "../authoring/node/authored.ts";
import { graderOf } from "../grader.ts";
import { gradeSource } from "../grading/grade.ts";
import { resolveSettings } from "../model/settings.ts";
import { nodeHost } from "../runtimes/node/host.ts";
import { packagePath } from "../runtimes/node/installation.ts";
import { KINDS } from "./kinds.ts";

test("the kind of check that the docs add grades both languages", async () => {
  const [, example] = /## Adding a kind.*?```ts\n(.*?)```/s.exec(
    readFileSync(packagePath("docs/architecture.md"), "utf8"),
  );
  const code = example.replaceAll(
    /from "(.*)"/g,
    (_, path) => `from ${JSON.stringify(packagePath("harness/checks/constant", path))}`,
  );
  const folder = folderWith({ "index.ts": code, "solution.py": "DAYS = 7" });
  const { constant, CONSTANT } = await import(join(folder, "index.ts"));
  KINDS.set("constant", CONSTANT);
  onTestFinished(() => void KINDS.delete("constant"));

  const definition = {
    id: "week",
    title: "Week",
    file: "week",
    reference: "./solution.py",
    checks: [constant("DAYS")],
  };
  const settings = resolveSettings({});
  const packed = { folder, definition, module: { entry: "", files: {} }, starters: {} };
  const grader = await graderOf([authored(packed, { host: nodeHost, settings })], settings);
  const scoreOf = async (name: string, text: string) =>
    (await gradeSource(grader, { kind: "memory", files: new Map([[name, Buffer.from(text)]]) })).score;
  expect(await scoreOf("week.py", "DAYS = 3 + 4")).toBe(10);
  expect(await scoreOf("week.ts", "export const DAYS = 8;")).toBe(0);
});
