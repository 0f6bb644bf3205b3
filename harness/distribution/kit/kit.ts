import { createHash } from "node:crypto";
import type { Authored } from "../../authoring/node/authored.ts";
import { rulesOf, starterOf } from "../../authoring/node/handout.ts";
import type { Setup } from "../../model/grader.ts";
import type { StarterLanguage } from "../../model/language.ts";
import { CONFIG_FILE, type Config, KIT_CHECKER } from "../../model/settings.ts";
import { jsonText } from "../../model/text.ts";
import { packChecker, portableConfig } from "../checker.ts";
import { tarball } from "../tarball.ts";
import { readme, type Scripts } from "./readme.ts";
import { EDITOR_TASKS, GITIGNORE, NPMRC, workflow } from "./texts.ts";

const COMMON_SCRIPTS: Scripts = {
  test: { command: "nimgrade check", about: "Grades your work, and says what to fix." },
  watch: { command: "nimgrade check --watch", about: "Grades it again each time that you save." },
};

/** The files of a starter repository. Of `config` it takes only what decides a report. */
export async function makeKit(
  authored: Authored,
  setup: Setup,
  language: StarterLanguage,
  config: Config,
  page: string | undefined,
): Promise<Map<string, string | Uint8Array>> {
  const sealed = await authored.seal();
  const { entry, files } = starterOf(authored, language);
  const scripts = { ...COMMON_SCRIPTS, ...authored.definition.scripts };
  const rules = await rulesOf(authored, setup, language);
  const { files: checker, requirements } = await packChecker(sealed, { withPython: language === "python" });
  const packed = await tarball(checker);
  const project = {
    name: sealed.assignment.id.toLowerCase(),
    dependencies: { nimgrade: `file:${KIT_CHECKER}` },
  };
  return new Map<string, string | Uint8Array>([
    ...files,
    [
      "README.md",
      readme(sealed, {
        language,
        entry,
        rules,
        scripts,
        advice: setup.settings.advice,
        hasPage: page !== undefined,
      }),
    ],
    ...(page === undefined ? [] : [["check.html", page] as const]),
    [CONFIG_FILE, jsonText(portableConfig(sealed, config))],
    ["package.json", jsonText(packageFile(project, scripts))],
    ["package-lock.json", jsonText(lockfile(project, checker, packed))],
    [".npmrc", NPMRC],
    [".gitignore", GITIGNORE],
    [".github/workflows/check.yml", workflow(requirements)],
    [".vscode/tasks.json", jsonText(EDITOR_TASKS)],
    [KIT_CHECKER, packed],
  ]);
}

interface Project {
  name: string;
  dependencies: { nimgrade: string };
}

function packageFile({ name, dependencies }: Project, scripts: Scripts): object {
  const commands = Object.fromEntries(Object.entries(scripts).map(([key, { command }]) => [key, command]));
  return {
    name,
    private: true,
    type: "module",
    scripts: {
      ...commands,
      unhook: "nimgrade hook uninstall",
      prepare: "nimgrade hook install --if-possible",
    },
    dependencies,
  };
}

/** Just what npm would write, so that `npm ci` works and `npm install` leaves nothing to commit. */
function lockfile(project: Project, checker: Map<string, Uint8Array>, packed: Uint8Array): object {
  const { version, bin, engines } = JSON.parse(new TextDecoder().decode(checker.get("package.json")));
  const integrity = `sha512-${createHash("sha512").update(packed).digest("base64")}`;
  return {
    name: project.name,
    lockfileVersion: 3,
    requires: true,
    packages: {
      "": project,
      "node_modules/nimgrade": { version, resolved: project.dependencies.nimgrade, integrity, bin, engines },
    },
  };
}
