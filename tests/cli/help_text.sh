#!/usr/bin/env bash
# Usage: help_text.sh write|check PROGRAM HELP_FILE
# Keeps the launcher's help in step with the program's. Versions of CLI11 lay it out differently,
# so the check compares the commands and their flags.
set -euo pipefail
action=$1 program=$2 file=$3

all_help() {
  local command
  echo '== workbook'
  "$program" --help
  for command in $("$program" --help | sed -n 's/^  \([a-z]\+\)   .*/\1/p'); do
    echo "== $command"
    WORKBOOK_CMAKE=true "$program" "$command" --help
  done
}

flags_in() {
  grep -oE '^== .*|--[a-z][a-z-]*' | awk '/^== / { command = $2 } { print command, $0 }' | sort -u
}

if [[ $action == write ]]; then
  all_help >"$file"
elif ! diff <(flags_in <"$file") <(all_help | flags_in); then
  echo "$file is out of date. Build the target help_text to write it again." >&2
  exit 1
fi
