#!/usr/bin/env bash
# Judges a class of C submissions from an empty cache, with a fifth of them broken in different ways,
# and counts the verdicts.
#
#   benchmarks/class.sh [CHALLENGE] [STUDENTS]
set -euo pipefail

bench=${BUILD:-$(dirname "${BASH_SOURCE[0]}")/../build}/bin/bench
challenge=${1:-cube}
students=${2:-120}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_CACHE_HOME=$scratch/cache

"$bench" new --challenge "$challenge" "$scratch/right" >/dev/null
"$bench" new --challenge wonders "$scratch/other" >/dev/null
faults=(
  'int broken = ;'
  'int EntrySetup(void) { return *(volatile int*)0; }'
  'int EntrySetup(void) { for (;;) continue; }'
  'int EntrySetup(void) { return forgotten(); }'
  'int EntrySetup(void) { return fork(); }'
  'int EntrySetup(void) { exit(0); }'
)
for ((i = 0; i < students; i++)); do
  mkdir -p "$scratch/class/student$i"
  file=$scratch/class/student$i/solution.c
  { cat "$scratch/right/entry.c" && echo "int student = $i;"; } >"$file"
  ((i % 5 == 0)) || continue
  case $((i / 5 % 8)) in
    6) rm "$file" ;;
    7) cp "$scratch/other/entry.c" "$file" ;;
    *) sed -i 's/EntrySetup/own_setup/' "$file" && echo "${faults[i / 5 % 8]}" >>"$file" ;;
  esac
done

SECONDS=0
"$bench" --challenge "$challenge" --submissions "$scratch/class" --setup-limit 10 --allow-failures \
  --feedback "$scratch/feedback" --report "$scratch/class.json" >/dev/null
echo "$students submissions in $SECONDS s:"
jq -r '[.boards[0].entries[] | select(.builtin | not) | .verdict] | group_by(.)[] | "  \(length) \(.[0])"' \
  "$scratch/class.json"
