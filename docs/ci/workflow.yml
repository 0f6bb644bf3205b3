name: Grade

on: [push, workflow_dispatch]

permissions:
  contents: read

jobs:
  grade:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    outputs:
      score: ${{ steps.nimgrade.outputs.score }}
      status: ${{ steps.nimgrade.outputs.status }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      # Only for Python that uses networkx.
      - run: sudo apt-get update && sudo apt-get install -y --no-install-recommends python3-networkx
      - id: nimgrade
        uses: YOUR-ORG/nimgrade@main
        with:
          assignment: lab02
      - name: Use the score
        if: ${{ !cancelled() && steps.nimgrade.outputs.score != '' }}
        env:
          SCORE: ${{ steps.nimgrade.outputs.score }}
        run: echo "Score is $SCORE of 10"
