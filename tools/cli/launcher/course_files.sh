# shellcheck shell=bash
# Which files make up the course. Working copies, installs and archives hold these and no others.

# Whatever else lies in the root, such as a course file or a class's submissions, is private.
course_parts=(workbook CMakeLists.txt CMakePresets.json LICENSE README.md CHANGELOG.md
  environment.yml .ci .clang-format .clang-tidy .clangd .devcontainer .gitattributes .gitignore
  chapters docs examples solutions starter tests tools)

# The user already runs this folder's scripts, so it does not matter to git whose they are.
git_in_root() { git -C "${root:?}" -c safe.directory="$root" "$@"; }

is_tracked_by_git() {
  local launcher
  [[ -e $root/.git ]] || return 1
  launcher=$(git_in_root ls-files workbook) ||
    fail "git cannot list the files of $root, so private ones cannot be told apart." \
      "Install git, or mend what it says above."
  [[ -n $launcher ]]
}

list_files_without_git() {
  local part
  for part in "${course_parts[@]}"; do
    [[ -e $root/$part ]] || continue
    (cd "$root" && find "$part" ! -type d ! -name '*~' ! -name '.*.sw?' ! -name '*.orig' \
      ! -name '*.rej' -print0)
  done
}

# Prints paths relative to the root, each ended by a null. Starters are not among them.
list_course_files() {
  local file list=(list_files_without_git)
  if is_tracked_by_git; then list=(git_in_root ls-files -z -- "${course_parts[@]}"); fi
  "${list[@]}" | while IFS= read -r -d '' file; do
    if [[ $file != starter/* && -e $root/$file ]]; then printf '%s\0' "$file"; fi
  done
}

# A new exercise that is left out would break the build of the copy.
warn_of_untracked_files() {
  local untracked
  is_tracked_by_git || return 0
  mapfile -t untracked < <(git_in_root ls-files --others --exclude-standard --directory \
    --no-empty-directory -- chapters solutions)
  ((${#untracked[@]} == 0)) || say "Left out, until \`git add\` makes them part of the course:" \
    "${untracked[@]/#/  }"
}

# copy_starters FOLDER: the files in starter/ may hold somebody's answers.
copy_starters() {
  local task exercise starter original
  for task in "$1"/chapters/*/*/task.hpp; do
    [[ -f $task ]] || continue
    exercise=${task%/*}
    starter=starter/${exercise#"$1"/chapters/}.cu
    original=$exercise/pristine.txt
    if [[ ! -f $original ]]; then
      [[ -f $root/$starter ]] || continue
      cat "$root/$starter" >"$original" || return
    fi
    mkdir -p "$1/${starter%/*}" && cat "$original" >"$1/$starter" || return
  done
}

# copy_course FOLDER: fills an empty folder. The copy can be written even where the root cannot.
copy_course() {
  list_course_files |
    tar --create --directory "$root" --no-recursion --null --files-from - --mode 'a+rwX' |
    (cd "$1" && tar --extract --touch --no-same-owner --no-same-permissions) &&
    copy_starters "$1"
}
