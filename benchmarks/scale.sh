#!/usr/bin/env bash
# Measures how long boards take: the default cube run, and large ones.
#
#   benchmarks/scale.sh [idle|busy] [PART...]     PART: default copies spread
# shellcheck source=benchmarks/common.bash
source "$(dirname "${BASH_SOURCE[0]}")/common.bash"
set_condition "${1:-idle}"
parts=("${@:2}")
((${#parts[@]} > 0)) || parts=(default copies spread)

report() {
  printf '%s: %.1f s, with %s places in the median range\n' "$1" "$seconds" \
    "$(jq '[.boards[0].entries[].rank | .[1] - .[0] + 1] | sort | .[length / 2 | floor]' "$scratch/record.json")"
}

# large TITLE NEWCOMER ENTRY...
large() {
  local words=(--challenge cube --no-builtins "${@:3}")
  # An earlier build would take too long over a thousand.
  if (($# <= 202)) && [[ -n ${BEFORE:-} ]]; then
    judge "$BEFORE" "${words[@]}"
    report "$1, before"
  fi
  judge "${benches[0]}" "${words[@]}"
  report "$1, now"
  judge "${benches[0]}" "${words[@]}" "new=$2" --resume "$scratch/record.json"
  printf 'one more, now: %.1f s, to place it at %s\n' "$seconds" \
    "$(jq -c '.boards[0].entries[] | select(.name == "new") | .rank' "$scratch/record.json")"
}

copies() {
  local chain=$build/entries/cube-chain.so entries
  for count in 200 1000; do
    mapfile -t entries < <(seq -f "copy%g=$chain" "$count")
    large "$count copies of cube-chain" "$chain" "${entries[@]}"
  done
}

# Each does 1.5% more work than the one before.
spread() {
  local entries=() percent
  for percent in $(jq -n 'range(200) | 50 * pow(1.015; .) | round'); do
    entries+=("$(ballast compute "$percent" "entry${#entries[@]}")")
  done
  large "200 entries, spread out" "$(ballast compute 250)" "${entries[@]}"
}

for part in "${parts[@]}"; do
  case $part in
    default) tally "the default run parts all four" 5 'all(.entries[].rank; .[0] == .[1])' --challenge cube ;;
    copies) copies ;;
    spread) spread ;;
    *) echo "There is no part '$part'." >&2 && exit 2 ;;
  esac
done
