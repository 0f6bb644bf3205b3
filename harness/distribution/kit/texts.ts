// The files of a kit that are settings for other tools.
import { MARK_PATTERN } from "../../reporters/editor.ts";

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

/** VS Code reads each line that fits the pattern as a problem, and underlines its place. */
export const EDITOR_TASKS = {
  version: "2.0.0",
  tasks: [
    {
      label: "nimgrade: check my work",
      type: "shell",
      command: "npx --no-install nimgrade check --format editor",
      group: { kind: "test", isDefault: true },
      presentation: { clear: true },
      problemMatcher: {
        owner: "nimgrade",
        source: "nimgrade",
        // biome-ignore lint/suspicious/noTemplateCurlyInString: VS Code fills this in.
        fileLocation: ["relative", "${workspaceFolder}"],
        pattern: { regexp: MARK_PATTERN, file: 1, line: 2, severity: 3, message: 4 },
      },
    },
  ],
};

/** `requirements` are the Python packages that the kit does not carry. */
export function workflow(requirements: string[]): string {
  const python = `      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install ${requirements.join(" ")}
`;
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
${requirements.length > 0 ? python : ""}      - run: npm ci
      # The machine is thrown away after the job, and has no bubblewrap.
      - run: npm test -- --format github --no-sandbox
`;
}
