#!/usr/bin/env bash
# Measures how long boards take: the default cube run, and large ones.
#
#   benchmarks/scale.sh [idle|busy] [PART...]     PART: default 200 1000
# shellcheck source=benchmarks/common.bash
source "$(dirname "${BASH_SOURCE[0]}")/common.bash"
set_condition "${1:-idle}"
parts=("${@:2}")
((${#parts[@]} > 0)) || parts=(default 200 1000)

report() {
  printf '%s: %.1f s, with %s places in the median range\n' "$1" "$seconds" \
    "$(jq '[.boards[0].entries[].rank | .[1] - .[0] + 1] | sort | .[length / 2 | floor]' "$scratch/record.json")"
}

# Their work is spread evenly in its logarithm, from 1 to 20 times the least.
large() {
  local entries=() number=0 percent
  for percent in $(jq -n "range($1) | 50 * pow(20; . / $1) | round"); do
    entries+=("$(ballast compute "$percent" "entry$((++number))")")
  done
  # Only this build can take a thousand in reasonable time.
  if (($1 <= 200)) && [[ -n ${BEFORE:-} ]]; then
    judge "$BEFORE" --challenge cube --no-builtins "${entries[@]}"
    report "$1 entries, before"
  fi
  judge "${benches[0]}" --challenge cube --no-builtins "${entries[@]}"
  report "$1 entries, now"
  judge "${benches[0]}" --resume "$scratch/record.json" "${entries[@]}" "new=$(ballast compute 250)"
  printf 'one more, now: %.1f s, to place it at %s\n' "$seconds" \
    "$(jq -c '.boards[0].entries[] | select(.name == "new") | .rank' "$scratch/record.json")"
}

for part in "${parts[@]}"; do
  if [[ $part == default ]]; then
    tally "the default run gives each entry a place of its own" 5 'all(.entries[].rank; .[0] == .[1])' --challenge cube
  else
    large "$part"
  fi
done
