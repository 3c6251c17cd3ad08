#!/usr/bin/env bash
# Usage: save_to_verdict.sh BUILD [EXERCISE ...]
# Times watch mode, on a pseudo-terminal, from the save of a right answer until its small cases have
# passed and until its verdict, against a bare `nvcc -c` of the same file. With no names it takes
# chapters 1 to 6. Your files stay as they are. RUNS sets how many runs each median is taken from.
set -euo pipefail

build=$(realpath "$1")
shift
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../../..")
runs=${RUNS:-5}
nvcc=$(sed -n 's/^CUDAToolkit_NVCC_EXECUTABLE:FILEPATH=//p' "$build/CMakeCache.txt")

copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
cp -r "$root/starter" "$copy/"
ln -s "$root/chapters" "$copy/chapters"
manifest=$(<"$build/manifest.json")
manifest=${manifest//"$root/starter/"/"$copy/starter/"}
printf '%s\n' "${manifest//"$build/graders/"/"$copy/"}" >"$copy/manifest.json"
export WORKBOOK_MANIFEST=$copy/manifest.json WORKBOOK_PROGRESS=$copy/progress.json NO_COLOR=1

milliseconds() { echo $((${EPOCHREALTIME//[.,]/} / 1000)); }
median() { printf '%s\n' "$@" | sort -n | sed -n "$((($# + 1) / 2))p"; }

# Reads the screen, a sentence at a time, until it shows either text. Leaves that one in `line`.
wait_for() {
  while IFS= read -r -d . -t 60 -u "${WATCH[0]}" line; do
    [[ $line != *"$1"* && $line != *"${2:-$1}"* ]] || return 0
  done
  echo "The screen never showed: $1" >&2
  exit 1
}

measure() {
  local name=$1 solution file run start bare=() small=() watched=()
  solution=$(echo "$root"/solutions/*/"$name.cu")
  file=$copy/starter/${solution#"$root/solutions/"}
  # A grader knows only the real starter, so it is told of the copy.
  printf '#!/usr/bin/env bash\nexec %q --file %q "$@"\n' "$build/graders/$name" "$file" >"$copy/$name"
  chmod +x "$copy/$name"
  echo broken >"$file"
  coproc WATCH {
    script -qfc "stty rows 50 cols 160; $(printf %q "$build/workbook") watch $name" /dev/null
  }
  wait_for "Your starter does not compile"
  for ((run = 0; run < runs; ++run)); do
    # Each save differs, so that none finds its module in the cache.
    { cat "$solution" && echo "// $RANDOM $run"; } >"$file.new.cu"
    start=$(milliseconds)
    "$nvcc" -c "$file.new.cu" -o "$copy/bare.o"
    bare+=($(($(milliseconds) - start)))
    start=$(milliseconds)
    mv "$file.new.cu" "$file"
    wait_for "The small cases pass" "Your starter passes"
    small+=($(($(milliseconds) - start)))
    [[ $line == *"Your starter passes"* ]] || wait_for "Your starter passes"
    watched+=($(($(milliseconds) - start)))
    echo broken >"$file"
    wait_for "Your starter does not compile"
  done
  printf q >&"${WATCH[1]}"
  wait || true
  awk -v name="$name" -v bare="$(median "${bare[@]}")" -v small="$(median "${small[@]}")" \
    -v all="$(median "${watched[@]}")" \
    'BEGIN { printf "%-24s %8d %8d %7.2f %8d %7.2f\n", name, bare, small, small / bare, all, all / bare }'
}

names=("$@")
if (($# == 0)); then
  for file in "$root"/solutions/0[1-6]-*/*.cu; do names+=("$(basename "$file" .cu)"); done
fi
# Watch mode would otherwise build the next grader while the clock runs.
cmake --build "$build" --target workbook_cli "${names[@]/#/grade_}" >/dev/null
printf '%-24s %8s %8s %7s %8s %7s\n' exercise 'nvcc ms' 'small ms' ratio 'all ms' ratio
for name in "${names[@]}"; do measure "$name"; done
