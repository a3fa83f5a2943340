#!/usr/bin/env bash
# Measures how well the judge tells entries apart, and how its cost grows. Run scripts/test first.
# It needs two cores and an otherwise quiet machine, and takes about half an hour in full.
#
#   benchmarks/fairness.sh [idle|busy|both] [RUNS] [PART...]     PART: twins gap default scale
set -euo pipefail

build=${BUILD:-$(dirname "${BASH_SOURCE[0]}")/../build}
conditions=${1:-both}
runs=${2:-20}
parts=("${@:3}")
((${#parts[@]} > 0)) || parts=(twins gap default scale)
[[ $conditions != both ]] || conditions="idle busy"

scratch=$(mktemp -d)
hog=
stop_hog() {
  [[ -z $hog ]] || kill "$hog"
  hog=
}
trap 'stop_hog; rm -rf "$scratch"' EXIT

# Runs the bench on core 0. Leaves its record, and its seconds and peak KiB, in the scratch folder.
judge() {
  /usr/bin/time -f '%e %M' -o "$scratch/cost" taskset -c 0 "$build/bin/bench" --challenge cube \
    --report "$scratch/record.json" "$@" >"$scratch/log" 2>&1 || {
    cat "$scratch/log" >&2
    exit 1
  }
}

# Prints 1 if the last board meets this jq condition, and otherwise 0.
holds() { jq ".boards[0] | if ($1) then 1 else 0 end" "$scratch/record.json"; }

# Sets `entries` to this many copies of one file.
copies() {
  entries=()
  for ((copy = 1; copy <= $1; copy++)); do entries+=("copy$copy=$2"); done
}

twins() {
  for kind in compute memory; do
    copies 2 "$build/benchmark-entries/$kind-100.so"
    local separated=0
    for ((run = 0; run < runs; run++)); do
      judge --no-builtins "${entries[@]}"
      separated=$((separated + $(holds '.entries[0].rank != [1, 2]')))
    done
    echo "  two copies, $kind-bound: separated in $separated of $runs runs"
  done
}

gap() {
  for kind in compute memory; do
    copies 6 "$build/benchmark-entries/$kind-100.so"
    local behind=0 separated=0 unreliable=0
    for ((run = 0; run < runs; run++)); do
      judge --no-builtins "${entries[@]}" "slower=$build/benchmark-entries/$kind-105.so"
      behind=$((behind + $(holds '.entries[] | select(.name == "slower") | .rank == [7, 7]')))
      separated=$((separated + $(holds 'any(.entries[]; .name != "slower" and .rank[0] > 1)')))
      unreliable=$((unreliable + $(holds '.reliable | not')))
    done
    echo "  board of 7, $kind-bound: the 5% slower entry was behind all six in $behind of $runs" \
      "runs; copies were separated in $separated; the control failed in $unreliable"
  done
}

default() {
  judge
  read -r seconds _ <"$scratch/cost"
  echo "  the default run: $seconds s"
}

scale() {
  for count in 20 200; do
    copies "$count" "$build/entries/cube-chain.so"
    judge --no-builtins "${entries[@]}"
    read -r seconds kib <"$scratch/cost"
    echo "  $count entries: $seconds s, with the judge at $((kib / 1024)) MiB"
  done
}

for condition in $conditions; do
  echo "With the other core $condition:"
  if [[ $condition == busy ]]; then
    # This streams through memory, so it also takes the shared cache.
    taskset -c 1 nice dd if=/dev/zero of=/dev/null bs=64M &
    hog=$!
  fi
  for part in "${parts[@]}"; do
    case $part in
      twins) twins ;;
      gap) gap ;;
      default) default ;;
      scale) scale ;;
      *) echo "There is no part '$part'." >&2 && exit 2 ;;
    esac
  done
  stop_hog
done
