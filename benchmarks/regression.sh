#!/usr/bin/env bash
# Measures how often a regression gate at 5% fails: on entries that were only rebuilt, and on ones
# made 10% slower. The kinds take turns. The bench in BEFORE gets the old entry as a --baseline.
#
#   benchmarks/regression.sh [idle|busy] [RUNS]     a fifth as many runs have the slowdown
# shellcheck source=benchmarks/common.bash
source "$(dirname "${BASH_SOURCE[0]}")/common.bash"
set_condition "${1:-idle}"
runs=${2:-100}
kinds=(solver compute memory)

# The gate excuses an unchanged file, so the new one has a byte more.
rebuilt() {
  local file
  file=$(ballast "$1" "$2" "new-$1")
  echo >>"$file"
  echo "$file"
}

within() {
  judge "${benches[0]}" --challenge cube --no-builtins "old=$(ballast "$1" 100)" "new=$(rebuilt "$1" "$2")" \
    --reference old --fail-on-regression 5
}

between() {
  if [[ ! -e $scratch/$1.json ]]; then
    judge "$BEFORE" --challenge cube --no-builtins cube-chain cube-layers "mine=$(ballast "$1" 100)"
    mv "$scratch/record.json" "$scratch/$1.json"
  fi
  judge "$BEFORE" --challenge cube --no-builtins cube-chain cube-layers "mine=$(rebuilt "$1" "$2")" \
    --baseline "$scratch/$1.json" --fail-on-regression 5
}

count() {
  local way=$1 percent=$2 count=$3 failures=0 start=$SECONDS
  for ((run = 0; run < count; run++)); do
    "$way" "${kinds[run % 3]}" "$percent"
    failures=$((failures + status))
  done
  echo "$way runs, with $percent% of the work: failed in $failures of $count, in $((SECONDS - start)) s"
}

count within 100 "$runs"
count within 110 $((runs / 5))
if [[ -n ${BEFORE:-} ]]; then
  count between 100 $((runs / 10))
  count between 110 $((runs / 10))
fi
