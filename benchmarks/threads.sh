#!/usr/bin/env bash
# Whether the way that an entry keeps its threads decides its place. All of these do the same work on
# two cores, but for `serial`, which has one, and `slower`, which does a tenth more.
#
#   benchmarks/threads.sh [BUILD_DIR [RUNS]]
set -euo pipefail
bench=$(realpath "${1:-build}/bin/bench")
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir task

printf '%s\n' 'functions = ["churn"]' 'threads = 2' >task/challenge.toml
cat >task/driver.c <<'END'
#include <puzzlebench/driver.h>
uint64_t churn(uint64_t);
PB_DRIVER(churn, call) { return entry(PbInteger(call, 0)); }
END
cat >task/referee.c <<'END'
#include <puzzlebench/referee.h>
void RefereeGenerate(PbCase* c, PbRandom* r) { PbAddInteger(c, "start", PbRandom32(r)); }
void RefereeCheck(const PbCase* c, const PbAnswer* a, PbReport* report) {}
END
compile() { c++ -std=c++20 -O2 -fopenmp -shared -fPIC -I "$root/api/include" "$root/benchmarks/waiting.cpp" "$@"; }
for way in serial fresh sleeping spinning openmp; do
  compile -DWAY=$way -o $way.so
done
compile -DWAY=spinning -DPERCENT=110 -o slower.so
for ((run = 0; run < ${2:-3}; ++run)); do "$bench" --challenge ./task ./*.so; done
