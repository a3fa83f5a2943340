#!/usr/bin/env bash
# Grades a class on the cube from Moodle's zip, with an empty cache and the default limits. A fifth
# of the entries are broken, in eleven ways.
#
#   benchmarks/class.sh [STUDENTS]
set -euo pipefail

bench=$(realpath "${BUILD:-$(dirname "${BASH_SOURCE[0]}")/../build}/bin/bench")
students=${1:-300}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_CACHE_HOME=$scratch/cache
cd "$scratch"

"$bench" new --challenge cube right >/dev/null
"$bench" new --challenge wonders other >/dev/null
faults=(
  'int broken = ;'
  '*(volatile int*)0 = 1;'
  'for (;;) continue;'
  'forgotten();'
  'fork();'
  'return 1;'
)
echo 'Identifier,Full name,Status,Grade,Maximum Grade' >worksheet.csv
for ((i = 0; i < students; i++)); do
  echo "Participant $((1000 + i)),Student No$i,Submitted,,100" >>worksheet.csv
  folder="class/Student No${i}_$((1000 + i))_assignsubmission_file"
  mkdir -p "$folder"
  file=$folder/solution.c
  { cat right/entry.c && echo "int student = $i;"; } >"$file"
  kind=$((i % 5 == 0 ? i / 5 % 10 : -1))
  case $kind in
    -1) ;;
    6) mv "$file" "$folder/report.pdf" ;;
    7) cp other/entry.c "$file" ;;
    8) mv "$file" "$folder/damaged.zip" ;;
    9) sed -i "/int EntrySetup/a ${faults[1 + i / 50 % 2]}" "$file" ;;
    *) sed -i "/int SolveRubiksCube/a ${faults[kind]}" "$file" ;;
  esac
  ((i % 5 != 1)) || zip -qjm "$folder/lab.zip" "$file"
done
(cd class && zip -qr ../download.zip .)
cat >course.toml <<'END'
challenges = ["cube"]
submissions = "download.zip"
roster = "worksheet.csv"
reference = "right"
seed = 1

[grading]
points = 60
speed = [{speedup = 1, points = 20}, {speedup = 2, points = 40}]
END

SECONDS=0
"$bench" --contest course.toml --allow-failures --report grades=grades.csv --feedback feedback.zip \
  --report similarity=alike.html --report class.json >/dev/null
echo "$students submissions in $SECONDS s. Their verdicts, and then their grades:"
jq -r '.boards[0].entries[] | select(.contestant) | .verdict' class.json | sort | uniq -c
tail -n +2 grades.csv | cut -d , -f 4 | sort -n | uniq -c
