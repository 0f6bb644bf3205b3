// The files of a kit that are settings for other tools.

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

export const WORKFLOW = `# A self-check. The grade comes from the instructor's own run.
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
      - run: npm ci
      - run: npm test -- --format github
`;
