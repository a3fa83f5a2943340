# What the benchmarks of the judge share. Run scripts/test first. They need two cores, and an
# otherwise quiet machine. BEFORE may name another build's bench, which then takes turns with this
# one on the same boards. With BEFORE_EVERY=5 it takes only every fifth turn.
set -euo pipefail

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
build=${BUILD:-$root/build}
benches=("$build/bin/bench")
[[ -z ${BEFORE:-} ]] || benches+=("$BEFORE")
scratch=$(mktemp -d)
hog=
trap '[[ -z $hog ]] || kill "$hog"; rm -rf "$scratch"' EXIT

# It streams through memory on the other core, so it also takes the shared cache.
set_condition() {
  case $1 in
    idle) ;;
    busy)
      taskset -c 1 nice dd if=/dev/zero of=/dev/null bs=64M &
      hog=$!
      ;;
    *) echo "Give idle or busy, and not '$1'." >&2 && exit 2 ;;
  esac
}

# ballast KIND PERCENT [NAME] prints the path of a cube entry that does so much of the usual work.
ballast() {
  local file=$scratch/${3:-$1}-$2.so
  [[ -e $file ]] || cp "$build/benchmark-entries/$1.so" "$file"
  echo "$file"
}

# judge BENCH WORD... runs it on core 0, or on CORE, and leaves its record, `status` and `seconds`.
judge() {
  local start=$EPOCHREALTIME
  status=0
  taskset -c "${CORE:-0}" "$@" --report "$scratch/record.json" >"$scratch/log" 2>&1 || status=$?
  ((status <= 1)) || { cat "$scratch/log" >&2 && exit 1; }
  seconds=$(jq -n "$EPOCHREALTIME - $start")
}

name_of() { [[ $1 == "${benches[0]}" ]] && echo now || echo before; }

# tally TITLE RUNS CONDITION WORD... prints in how many runs the board met this jq condition.
tally() {
  local title=$1 runs=$2 condition=$3 bench run
  local -A made=() met=() spent=()
  shift 3
  for ((run = 0; run < runs; run++)); do
    for bench in "${benches[@]}"; do
      [[ $bench == "${benches[0]}" ]] || ((run % ${BEFORE_EVERY:-1} == 0)) || continue
      judge "$bench" "$@"
      made[$bench]=$((${made[$bench]:-0} + 1))
      met[$bench]=$((${met[$bench]:-0} + $(jq ".boards[0] | if ($condition) then 1 else 0 end" "$scratch/record.json")))
      spent[$bench]=$(jq -n "${spent[$bench]:-0} + $seconds")
    done
  done
  for bench in "${benches[@]}"; do
    printf '%s, %s: %d of %d runs, of %.1f s each\n' "$title" "$(name_of "$bench")" "${met[$bench]}" \
      "${made[$bench]}" "$(jq -n "${spent[$bench]} / ${made[$bench]}")"
  done
}
