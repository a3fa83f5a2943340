#!/usr/bin/env bash
# Times each challenge's C starter as a .dll against the same source as a .so. Run
# `scripts/run --with-dll` first.
#
#   benchmarks/dll.sh [ROUNDS]
set -euo pipefail

bench=${BUILD:-$(dirname "${BASH_SOURCE[0]}")/../build}/bin/bench
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

for challenge in $("$bench" list | sed -n 's/^\([a-z-]*\): .*/\1/p'); do
  folder=$scratch/$challenge
  "$bench" new --challenge "$challenge" "$folder" >/dev/null
  make -s -C "$folder" entry.so entry.dll
  "$bench" --challenge "$challenge" --rounds "${1:-20}" --no-builtins --report "$folder/record.json" \
    "so=$folder/entry.so" "dll=$folder/entry.dll" --reference so >/dev/null 2>&1
  jq -r '.boards[0] | .challenge + (.entries[] | select(.name == "dll") |
    ": the DLL takes \(100 / .speedup | round)% of the time (\(.notes | join(", ")))")' "$folder/record.json"
done
