#!/usr/bin/env bash
# Runs a live cube contest with its default settings. It fills the board, and times some single
# submissions. Then 300 arrive within a minute. 500 readers have the board open for both.
#
#   benchmarks/live.sh [CONTESTANTS]
set -euo pipefail

build=$(realpath "${BUILD:-$(dirname "${BASH_SOURCE[0]}")/../build}")
contestants=${1:-200}
scratch=$(mktemp -d)
cd "$scratch"
echo 'challenges = ["cube"]' >contest.toml
"$build/bin/bench" new --challenge cube starter >/dev/null
"$build/bin/bench" serve --contest contest.toml --listen 127.0.0.1:0 >said &
server=$!
trap 'kill "$server"; wait "$server"; rm -rf "$scratch"' EXIT
until grep -qs 'code is' said; do sleep 0.1; done
url=$(sed -n 's|^The site is at \(.*\)/$|\1|p' said)
organiser=$(sed -n 's/.*#//p' said)
code=$(sed -n 's/.*code is //p' said)

# ask TOKEN PATH [CURL_OPTION...]
ask() { curl -sS --fail -H 'Accept: application/json' -H "Authorization: Bearer $1" "$url$2" "${@:3}"; }

# send CONTESTANT WORK prints the number of a submission that does so much more than the starter.
send() {
  sed "/int SolveRubiksCube/a for (volatile int i = 0; i < $2; ++i) continue; /* $1 */" starter/entry.c |
    ask "${tokens[$1]}" /submissions -F 'files=@-;filename=entry.c' | jq .id
}

wait_for_queue() {
  until ask "$organiser" /organiser | grep -F 'checked: 0. Waiting to be timed: 0.' >/dev/null; do sleep 2; done
}

since() { jq -n "($EPOCHREALTIME - $1) * 10 | round / 10"; }

tokens=()
start=$EPOCHREALTIME
for ((i = 0; i < contestants; i++)); do
  tokens+=("$(ask none /join -F "name=Contestant No$i" -F "code=$code" | jq -r .token)")
  send "$i" $((20 + 2 * i)) >/dev/null
done
wait_for_queue
echo "A board of $contestants was filled in $(since "$start") s."
sleep 5
while ask "$organiser" /organiser | grep -F afresh >/dev/null; do sleep 2; done
echo "It had been timed afresh after $(since "$start") s."

exec {readers}> >("$build/benchmarks/board-readers" "$url/" 500)
reading=$!
sleep 3
for ((i = contestants / 10; i < contestants; i += contestants / 5)); do
  start=$EPOCHREALTIME
  id=$(send "$i" $((11 + i)))
  until [[ $(ask "${tokens[i]}" "/submissions/$id" | jq -r .stage) != waiting ]]; do sleep 0.2; done
  verdict=$(since "$start")
  until [[ $(ask "${tokens[i]}" "/submissions/$id" | jq -r .stage) == judged ]]; do sleep 0.2; done
  echo "A verdict after $verdict s, and a place after $(since "$start") s. $(ask "${tokens[i]}" "/submissions/$id" | jq -r .places)"
done

start=$EPOCHREALTIME
senders=()
for ((i = 0; i < 300; i++)); do
  send $((i % contestants)) $((i / contestants)) >>acknowledged &
  senders+=($!)
  sleep 0.17
done
wait "${senders[@]}" || true
echo "$(sort -u acknowledged | grep -c .) of 300 submissions were acknowledged in $(since "$start") s."
exec {readers}>&-
wait "$reading"
echo "The server's memory peaked at $(awk '/VmHWM/ {print int($2 / 1024)}' "/proc/$server/status") MiB."
