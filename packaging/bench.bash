# shellcheck shell=bash
# Where the program has nothing to offer, the shell completes file names.
_bench() {
  local word words=()
  # Bash makes three words of --option=value.
  for word in "${COMP_WORDS[@]:1:COMP_CWORD}"; do
    [[ $word == = ]] || words+=("$word")
  done
  [[ ${COMP_WORDS[COMP_CWORD]} != = ]] || words+=("")
  mapfile -t COMPREPLY < <("$1" --complete "${words[@]}" 2>/dev/null)
}
complete -o default -F _bench bench
