#!/usr/bin/env bash
# What the judge itself adds to a time: the boards of a function and of a program that do nothing.
#
#   benchmarks/overhead.sh [BUILD_DIR]
set -euo pipefail
bench=$(realpath "${1:-build}/bin/bench")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir function program

cat >function/challenge.toml <<'END'
functions = ["nothing"]
[[suite]]
name = "one-family"
[[suite]]
name = "three-families"
families = [{name = "a"}, {name = "b"}, {name = "c"}]
END
cat >function/driver.c <<'END'
#include <puzzlebench/driver.h>
void nothing(void);
PB_DRIVER(nothing, call) { return entry(), 0; }
END
echo 'void nothing(void) {}' >function/reference.c
echo '[program]' >program/challenge.toml
echo 'int main(void) { return 0; }' >program/reference.c
printf '%s\n' '#include <puzzlebench/referee.h>' 'void RefereeGenerate(PbCase* c, PbRandom* r) {}' |
  tee program/referee.c >function/referee.c
cc -O2 -static -o static program/reference.c

"$bench" --challenge ./function --rounds 20 --suite one-family --suite three-families
start=$(date +%s%N)
"$bench" --challenge ./program ./static --report program.json
# The control runs as many cases as the fastest entry.
jq -r --argjson ns "$(($(date +%s%N) - start))" '[.boards[0].entries[] | [.samples[].cases] | add]
  | "The whole run took \($ns / (add + max) / 1000 | round) µs for each start."' program.json
