// The files of a kit that are prose or settings for other tools.
import type { Assignment } from "../../model/assignment.ts";
import type { KitLanguage, Starter } from "./starter.ts";

export const NPMRC = `# The checker is in .nimgrade, so npm has no need of the network.
audit=false
fund=false
update-notifier=false
`;

export const GITIGNORE = `node_modules/
/graph/
__pycache__/
.ipynb_checkpoints/
.venv/
.DS_Store

# The checker must be committed, whatever your own git settings ignore.
!/.nimgrade/
!/.nimgrade/*
!/.npmrc
`;

export function readme(
  { title }: Assignment,
  language: KitLanguage,
  starter: Starter,
  advice: string[],
): string {
  const commands = Object.entries(starter.scripts).map(
    ([name, { about }]) => `| \`${name === "test" ? "npm test" : `npm run ${name}`}\` | ${about} |`,
  );
  const aboutLanguage =
    language === "python"
      ? "You need Node.js 20.19 or newer, and Python 3.9 or newer."
      : "You need Node.js 20.19 or newer. For plain JavaScript, rename the file to end in `.js` and remove the types.";
  const unscored =
    advice.length === 0
      ? ""
      : `\nIn this course, these checks give advice and are not scored: ${advice.join(", ")}.\n`;
  return `# ${title}

Write your solution in \`${starter.entry}\`. It scores 10 when every check passes, and otherwise 0.
${aboutLanguage}

| Command | What it does |
|---|---|
| \`npm install\` | Sets up the checker. Run it once, after you clone. |
${commands.join("\n")}

## The rules

${starter.rules}${unscored}
## Handing in

Commit your work, then push it. \`git push\` grades the commit first, and stops if it scores 0.
To push unfinished work anyway, use \`git push --no-verify\`. To turn this off, run \`npm run unhook\`.
These checks, and the one on GitHub, are for you: your grade comes from your instructor's own run.
`;
}

export function workflow({ notebook }: Assignment, language: KitLanguage): string {
  const python = [
    "      - uses: actions/setup-python@v6",
    "        with:",
    '          python-version: "3.12"',
    ...(notebook === undefined ? [] : ["      - run: pip install networkx"]),
  ];
  return `# A self-check. The grade comes from the instructor's own run.
name: Check
on: [push, workflow_dispatch]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
${language === "python" ? `${python.join("\n")}\n` : ""}      - run: npm ci
      - run: npm test -- --format github
`;
}
