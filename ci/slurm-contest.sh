#!/usr/bin/env bash
# Judges a contest as a Slurm job array, one shard to a node, and merges the shards in a last job.
#
#   slurm-contest.sh CONTEST.toml SHARDS OUTPUT_FOLDER [BENCH_OPTION...]
#
# It prints the last job's id and returns. That job writes results.json, index.html, summary.md and
# results.csv, and names the winner in merge.log. The nodes must all see the bench, the contest and
# the folder. PB_BENCH names the bench, and PB_SEED fixes the seed. sbatch takes its own settings from
# variables such as SBATCH_PARTITION and SBATCH_TIMELIMIT.
set -euo pipefail

fail() {
  echo "slurm-contest: $*" >&2
  exit 2
}

(($# >= 3)) || fail "give CONTEST.toml SHARDS OUTPUT_FOLDER [BENCH_OPTION...]"
contest=$1 shards=$2 output=$3
shift 3
[[ -f $contest ]] || fail "there is no file $contest"
[[ $shards =~ ^[1-9][0-9]*$ ]] || fail "SHARDS must be a whole number from 1 up, not $shards"
bench=$(command -v "${PB_BENCH:-bench}") || fail "cannot find the bench: install it, or set PB_BENCH"
bench=$(realpath -- "$bench")
mkdir -p -- "$output"
output=$(realpath -- "$output")
! compgen -G "$output/shard-*.json" >/dev/null || fail "$output has shards in it already"

# Every shard needs the same seed: PB_SEED, or else the contest's own, or else a fresh one.
seed=()
if [[ -n ${PB_SEED:-} ]] || ! grep -qE '^[[:space:]]*seed[[:space:]]*=' -- "$contest"; then
  seed=(--seed "${PB_SEED:-$(od -An -N8 -tu8 /dev/urandom | tr -d ' ')}")
fi

# The words travel as arguments, so that none of them is ever read as a command. A neighbour on the
# node would disturb the timing. --exclusive gives the job every core, but only --mem 0 gives it all
# the memory. A failed entry fails the merge, and not each shard.
logs=${output//%/%%}
array=$(sbatch --parsable --job-name puzzlebench --array "1-$shards" --nodes 1 --exclusive \
  --mem "${SBATCH_MEM_PER_NODE:-0}" --output "$logs/shard-%a.log" /dev/stdin "$shards" "$output" \
  "$bench" --contest "$contest" "${seed[@]}" "$@" <<'JOB'
#!/bin/bash
exec "${@:3}" --allow-failures --shard "$SLURM_ARRAY_TASK_ID/$1" \
  --report "json=$2/shard-$SLURM_ARRAY_TASK_ID.json"
JOB
)

# It runs however the shards end, so that its log can say which are missing.
sbatch --parsable --job-name puzzlebench-merge --dependency "afterany:${array%%;*}" \
  --output "$logs/merge.log" /dev/stdin "$bench" "$output" <<'JOB'
#!/bin/bash
cd "$2" && exec "$1" merge shard-*.json --report results.json --report index.html \
  --report summary.md --report results.csv
JOB
