#!/usr/bin/env bash
# PrairieLearn runs this file from /grade/tests, beside student/.
bundle=$(cd "$(dirname "$0")" && pwd)
root=$(dirname "$bundle")
exec bash "$bundle/grade.sh" prairielearn "$root/student" "$root/results"
