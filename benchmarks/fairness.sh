#!/usr/bin/env bash
# Measures how often the judge finds a small gap, and how often it finds one that is not there.
#
#   benchmarks/fairness.sh [idle|busy] [RUNS] [PART...]     PART: gaps copies builds
# shellcheck source=benchmarks/common.bash
source "$(dirname "${BASH_SOURCE[0]}")/common.bash"
set_condition "${1:-idle}"
runs=${2:-20}
parts=("${@:3}")
((${#parts[@]} > 0)) || parts=(gaps copies builds)
told_apart='any(.entries[]; .rank != [1, 6])'

gaps() {
  for race in compute:102 memory:103; do
    tally "$race is behind ${race%:*}:100" "$runs" '.entries[] | select(.name == "slow") | .rank == [2, 2]' \
      --challenge cube --no-builtins "$(ballast "${race%:*}" 100)" "slow=$(ballast "${race%:*}" "${race#*:}")"
  done
}

copies() {
  for kind in compute memory; do
    local entries=()
    for copy in 1 2 3 4 5 6; do entries+=("$(ballast "$kind" 100 "$kind$copy")"); done
    tally "six $kind-bound copies are told apart" "$runs" "$told_apart" --challenge cube --no-builtins "${entries[@]}"
  done
}

# The assignment starter, with calls that never happen, or with its functions in other orders.
builds() {
  local starter=$root/challenges/assignment/starter/entry.c
  local start='PB_EXPORT int64_t AssignJobs' never='if (workers > 100000)'
  build() { { echo '#include <stdio.h>' && sed "$2" "$starter"; } >"$scratch/build-$1.c"; }
  build plain ''
  build printf-first 's/return PB_UNSUPPORTED;/{ printf("no room for %d\\n", workers); & }/'
  build printf-last "s/  free(jobs);/& $never printf(\"%d\", workers);/"
  build unused "s/^$start/int unused(int n) { return printf(\"%d\", n * n); }\\n&/"
  build helper "s/^$start/__attribute__((noinline)) void complain(int n) { while (n--) puts(\"?\"); }\\n&/
                s/  free(jobs);/& $never complain(workers);/"
  # The last function moves to the front, after the declaration of the one that it calls.
  build reordered "/^\\/\\* Returns the free job/,/^$start/{/^$start/!{H;d}}
                   s/^$start/static void add_worker(Job*, int32_t, const int32_t*, int32_t);\\n&/; \$G"
  tally "six builds are told apart" "$runs" "$told_apart" --challenge assignment --no-builtins "$scratch"/build-*.c
}

for part in "${parts[@]}"; do
  case $part in
    gaps) gaps ;;
    copies) copies ;;
    builds) builds ;;
    *) echo "There is no part '$part'." >&2 && exit 2 ;;
  esac
done
