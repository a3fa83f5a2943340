#!/usr/bin/env bash
# Measures how often a 10% regression gate trips: on entries that were only rebuilt, and on ones made
# 20% slower. Each run is compared with the one before it, as in CI. Run scripts/test first.
#
#   benchmarks/regression.sh [RUNS] [FOLDER]     keeps the records in FOLDER, if one is given
set -euo pipefail

build=${BUILD:-$(dirname "${BASH_SOURCE[0]}")/../build}
runs=${1:-20}
records=${2:-$(mktemp -d)}
[[ -n ${2:-} ]] || trap 'rm -rf "$records"' EXIT
ballast=$build/benchmark-entries
mkdir -p "$records"

# Prints NAME=PATH for a copy that differs from the last run's, since the gate excuses unchanged files.
rebuilt() {
  { cat "$2" && echo "$run"; } >"$records/$1.so"
  echo "$1=$records/$1.so"
}

# For each kind, two names take turns at being slow, so one of them slows down in every run.
for ((run = 0; run <= runs; run++)); do
  entries=()
  for kind in solver compute memory; do
    entries+=("$(rebuilt "same-$kind" "$ballast/$kind-100.so")"
      "$kind-$((run % 2))=$ballast/$kind-120.so" "$kind-$((1 - run % 2))=$ballast/$kind-100.so")
  done
  gate=()
  ((run == 0)) || gate=(--baseline "$records/$((run - 1)).json" --fail-on-regression 10)
  "$build/bin/bench" --challenge cube --report "$records/$run.json" "${gate[@]}" \
    "${entries[@]}" >/dev/null 2>&1 || (($? == 1))
done

# In how many runs the gate tripped for this entry. A trailing - stands for that run's slow one.
trips() {
  local count=0 name
  for ((run = 1; run <= runs; run++)); do
    name=${1/%-/-$((run % 2))}
    count=$((count + $(jq --arg name "$name" \
      '[.boards[0].entries[] | select(.name == $name and .change.regression)] | length' \
      "$records/$run.json")))
  done
  echo "$count of $runs runs"
}

for kind in solver compute memory; do
  echo "$kind: tripped in $(trips "same-$kind") when rebuilt, and $(trips "$kind-") when 20% slower"
done
