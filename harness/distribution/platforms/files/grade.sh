#!/usr/bin/env bash
# Usage: grade.sh PLATFORM SUBMISSION RESULTS. Exits with 0 whenever RESULTS holds a result of ours.
set -eu
platform=$1 submission=$2 results=$3
cd "$(dirname "$0")"

# First a result that says "not graded", which stands if Node never finishes.
[ ! -L "$results" ] || rm "$results"
if [ ! -d "$results" ]; then
  mkdir "$results"
  # The folder is about to be closed, and whoever collects the result need not be root.
  chown --reference="$results/.." "$results" 2>/dev/null || true
fi
rm -rf "$results/results.json"
cp unfinished.json "$results/results.json"

node nimgrade/dist/grade-bundle.js "$platform" "$submission" "$results" ||
  echo "No grade was given (exit code $?)." >&2
