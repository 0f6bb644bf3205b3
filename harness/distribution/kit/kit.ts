import { createHash } from "node:crypto";
import type { Assignment } from "../../model/assignment.ts";
import { type Config, DEFAULT_SEED } from "../../model/settings.ts";
import { packChecker, portableConfig } from "../checker.ts";
import { type KitLanguage, readStarter, type Scripts } from "./starter.ts";
import { npmTarball } from "./tarball.ts";
import { GITIGNORE, NPMRC, readme, workflow } from "./texts.ts";

/** In a hidden folder, which is never searched for a submission. */
const TARBALL = ".nimgrade/nimgrade.tgz";

const COMMON_SCRIPTS: Scripts = {
  test: { command: "nimgrade check", about: "Grades your work, and says what to fix." },
  watch: { command: "nimgrade check --watch", about: "Grades it again each time that you save." },
};

/** The files of a starter repository. Of `config` it takes only what decides a report. */
export async function makeKit(
  assignment: Assignment,
  language: KitLanguage,
  config: Config,
): Promise<Map<string, string | Uint8Array>> {
  const { seed = DEFAULT_SEED, advice } = config;
  const starter = readStarter(assignment, language);
  const scripts = { ...COMMON_SCRIPTS, ...starter.scripts };
  const checker = await packChecker(assignment, seed);
  const tarball = await npmTarball(checker);
  const unscored = assignment.suites.filter((suite) => advice?.includes(suite));
  const project = { name: assignment.id, dependencies: { nimgrade: `file:${TARBALL}` } };
  return new Map<string, string | Uint8Array>([
    [starter.entry, starter.code],
    ["README.md", readme(assignment, language, { ...starter, scripts }, unscored)],
    ["nimgrade.config.json", json(portableConfig(assignment, seed, config))],
    ["package.json", json(packageFile(project, scripts))],
    ["package-lock.json", json(lockfile(project, checker, tarball))],
    [".npmrc", NPMRC],
    [".gitignore", GITIGNORE],
    [".github/workflows/check.yml", workflow(assignment, language)],
    [TARBALL, tarball],
  ]);
}

interface Project {
  name: string;
  dependencies: { nimgrade: string };
}

function json(data: object): string {
  return `${JSON.stringify(data, null, 2)}\n`;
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
function lockfile(project: Project, checker: Map<string, Uint8Array>, tarball: Uint8Array): object {
  const { version, bin, engines } = JSON.parse(new TextDecoder().decode(checker.get("package.json")));
  const integrity = `sha512-${createHash("sha512").update(tarball).digest("base64")}`;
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
