name: nimgrade
description: Grades an assignment as 10 or 0, with annotations and a summary. The step fails unless the score is 10.

inputs:
  path:
    description: The submission, a file or folder relative to the workspace
    default: .
  assignment:
    description: lab02, activity8, or the path of your assignment.ts in the workspace. If empty, it is told from the code
    default: ""
  seed:
    description: Seed for the random cases
    default: ""
  config:
    description: A settings file, relative to the workspace. None is read unless it is named here
    default: ""
  no-sandbox:
    description: If true, Python that needs the runner's own interpreter runs with the job's rights where bubblewrap does not work
    default: "false"

outputs:
  score:
    description: 10 or 0. Empty when the submission could not be graded
    value: ${{ steps.check.outputs.score }}
  max-score:
    description: Always 10
    value: ${{ steps.check.outputs.max-score }}
  status:
    description: passed, failed or error
    value: ${{ steps.check.outputs.status || 'error' }}

runs:
  using: composite
  steps:
    - name: Build nimgrade
      shell: bash
      working-directory: ${{ github.action_path }}
      run: npm ci --include=dev --no-audit --no-fund

    - name: Grade
      id: check
      shell: bash
      # Not the workspace, where a student's nimgrade.config.json would be read.
      working-directory: ${{ github.action_path }}
      env:
        SUBMISSION: ${{ inputs.path }}
        ASSIGNMENT: ${{ inputs.assignment }}
        SEED: ${{ inputs.seed }}
        CONFIG: ${{ inputs.config }}
        NO_SANDBOX: ${{ inputs.no-sandbox }}
      run: |
        [ "$NO_SANDBOX" = true ] || NO_SANDBOX=
        case $ASSIGNMENT in /*) ;; *[/.]*) ASSIGNMENT=$GITHUB_WORKSPACE/$ASSIGNMENT ;; esac
        node harness/cli/nimgrade.js check "$GITHUB_WORKSPACE/$SUBMISSION" --format github \
          ${ASSIGNMENT:+"--assignment=$ASSIGNMENT"} \
          ${SEED:+"--seed=$SEED"} \
          ${NO_SANDBOX:+--no-sandbox} \
          ${CONFIG:+"--config=$GITHUB_WORKSPACE/$CONFIG"}
