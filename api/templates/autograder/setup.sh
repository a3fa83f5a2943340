#!/usr/bin/env bash
# Gradescope runs this once, as root, while it builds the autograder's image.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"

export DEBIAN_FRONTEND=noninteractive
apt-get update
apt-get install -y --no-install-recommends g++ patchelf rustc

# The bench was built on another system, so it brings its libraries. A confined entry may read them
# only in one of the system's folders.
runtime=/usr/local/lib/puzzlebench-runtime
rm -rf "$runtime"
cp -r runtime "$runtime"
chmod +x "$runtime"/ld-linux* bench/bin/* bench/libexec/puzzlebench/*

# Entries are compiled for this system and run beside the bench, so the newer C library serves both.
changes=(--force-rpath --set-rpath "$runtime")
if dpkg --compare-versions "$(getconf GNU_LIBC_VERSION | cut -d ' ' -f 2)" ge "$(<runtime/glibc-version)"; then
  rm -f "$runtime"/{ld-linux*,libc.so.*,libm.so.*,libgcc_s.so.*,libstdc++.so.*}
else
  changes+=(--set-interpreter "$(echo "$runtime"/ld-linux*)")
fi
for program in bench/bin/bench bench/libexec/puzzlebench/bench-{compile,program,referee,runner}; do
  patchelf "${changes[@]}" "$program"
done
bench/bin/bench --version
