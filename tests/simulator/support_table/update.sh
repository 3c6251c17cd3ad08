#!/usr/bin/env bash
# Usage: update.sh write|check NM SIMULATOR_LIBRARY WRITER PAGE
set -euo pipefail
action=$1 nm=$2 library=$3 writer=$4 page=$5

text=$("$nm" --dynamic --defined-only "$library" | "$writer")
if [[ $action == write ]]; then
  printf '%s\n' "$text" >"$page"
elif ! diff "$page" - <<<"$text"; then
  echo "$page is out of date. Build the target support_table to write it again." >&2
  exit 1
fi
