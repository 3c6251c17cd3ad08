#!/bin/sh
# Usage: book_filter.sh PAGE.md
# Pages are written to read well as plain Markdown. This prints one as Doxygen needs it, line for
# line, so that a warning still names the right line.
set -eu

folder=$(basename "$(dirname "$1")")
case $1 in
  */chapters/*/README.md) label=" {#chapter-$folder}" figures=chapters/$folder ;;
  */README.md) label="" figures=. ;;
  *) label=" {#page-$(basename "$1" .md)}" figures=docs ;;
esac

# The rules, in order. None touches a code block.
# 1. The title gets a label, because Doxygen's links by file name break in a path with spaces.
# 2. A link to a heading leads to the top of its page, or nowhere if that is this page.
# 3. A link to a contract or to a page goes by label.
# 4. A figure is taken from where docs/CMakeLists.txt copies it.
# 5. A link to any other file or folder becomes plain text, as those are not in the book.
# 6. A folded answer is passed on as HTML, as Doxygen 1.9 would fold each paragraph apart.
# shellcheck disable=SC2016 # The backticks are Markdown's.
sed -E -e '/^ *```/,/^ *```/b' \
  -e "1s,^# .*,&$label," \
  -e 's,(\]\([^):#]+\.md)#[^)]*\),\1),g' \
  -e 's,\[([^]]*)\]\((#[^)]*|[^):]*hints\.md)\),\1,g' \
  -e 's,\]\(([^):@]*/)?([^):/@]+/task\.hpp)\),](@ref \2),g' \
  -e 's,\]\(([^):]*/)?([0-9][^):/]*)/README\.md\),](@ref chapter-\2),g' \
  -e 's,\]\((\.\./)+README\.md\),](index.html),g' \
  -e 's,\]\(([^):]*/)?([^):/]+)\.md\),](@ref page-\2),g' \
  -e 's,!\[([^]]*)\]\(([^):]+\.(svg|png))\),<img src="'"$figures"'/\2" alt="\1"/>,g' \
  -e 's,\[([^]]*)\]\([^):@ ]*(\.(cu|cpp|hpp|patch|txt|yml|cmake|sh)|/|LICENSE)\),\1,g' \
  -e 's,^ *(</?details>|<summary>).*,@htmlonly[block] & @endhtmlonly,' \
  "$1"
