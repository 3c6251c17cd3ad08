# shellcheck shell=bash
# Answers --help from help.txt, so that asking needs no toolchain and no build.

# print_help [COMMAND]: fails if there is no such command here.
print_help() {
  local file=${root:?}/tools/cli/launcher/help.txt text
  text=$(awk -v wanted="== ${1:-workbook}" '/^== / { shown = $0 == wanted; next } shown' "$file")
  if [[ ! -d $root/tools/instructor ]]; then
    [[ $(sed -n '/^For instructors:/,/^$/p' "$file") != *$'\n'"  ${1:-workbook} "* ]] || return 1
    text=$(sed '/^For instructors:/,/^$/d' <<<"$text")
  fi
  [[ -n $text ]] && printf '%s\n' "$text"
}
