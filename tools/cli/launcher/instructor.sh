# shellcheck shell=bash
# Provides what only the instructors' commands need. From conda-forge it goes into an environment of
# its own, so that the toolchain, and all that was built with it, stays as it is.

instructor_environment=${state:?}/instructor-env

has_instructor_commands() { [[ -d ${root:?}/tools/instructor ]]; }

has_instructor_environment() { has_environment "$instructor_environment" instructor_packages; }

# Last on PATH, because Ubuntu can grant its own bwrap what it denies to any other.
use_instructor_environment() {
  if has_instructor_environment; then export PATH=$PATH:$instructor_environment/bin; fi
}

cached_value() { sed -n "s/^$1:[A-Z]*=//p" "${build:?}/CMakeCache.txt"; }

has_instructor_libraries() {
  [[ -f $build/instructor_missing.txt && ! -s $build/instructor_missing.txt ]] &&
    [[ -e $(cached_value LibArchive_LIBRARY) && -e $(cached_value yaml-cpp_DIR) ]]
}

# Packages may have come or gone since the last look. Nothing is rebuilt because of it.
look_for_instructor_libraries() {
  local prefix=''
  if has_instructor_environment; then prefix=$instructor_environment; fi
  step "Looking for the instructors' libraries" "${cmake:?}" -S "$root" -B "$build" \
    -U 'LibArchive_*' -U yaml-cpp_DIR -DWORKBOOK_INSTRUCTOR_PREFIX="$prefix" \
    ${cmake_args+"${cmake_args[@]}"}
}

# install_command NAME...: what installs them with this machine's own package manager.
install_command() {
  local name words=(sudo apt install) suffix=-dev lib=lib
  if command -v dnf >/dev/null && ! command -v apt-get >/dev/null; then
    words=(sudo dnf install) suffix=-devel lib=''
  fi
  for name in "$@"; do
    case $name in
      libarchive) words+=("libarchive$suffix") ;;
      yaml-cpp) words+=("$lib$name$suffix") ;;
      *) words+=("$name") ;;
    esac
  done
  echo "${words[*]}"
}

can_use_conda() { [[ ${WORKBOOK_TOOLCHAIN:-} != installed ]] && find_package_manager >/dev/null; }

# Takes the whole command line.
lacks_sandbox() {
  local word
  [[ $1 == grade ]] || return 1
  for word in "$@"; do
    case $word in --no-sandbox | --help | -h) return 1 ;; esac
  done
  ! command -v bwrap >/dev/null
}

advise_on_instructor_packages() {
  local apt=("Install them, and try again:" "" "  $(install_command "$@")" "")
  if [[ ${route:?} == conda && $1 != bubblewrap ]]; then
    say "The toolchain is conda-forge's, so these must be too. Get micromamba, and try again:" \
      "" "  ${get_micromamba:?}" ""
  elif [[ ${WORKBOOK_TOOLCHAIN:-} == installed ]]; then
    say "${apt[@]}" "Or unset WORKBOOK_TOOLCHAIN, to take them from conda-forge without root."
  else
    say "${apt[@]}" "Without root, get micromamba, and they are taken from conda-forge:" \
      "" "  $get_micromamba" ""
  fi
}

# Takes the whole command line. Without bwrap it goes on, and `grade` decides what it can do.
provide_instructor_packages() {
  local missing=()
  has_instructor_libraries || mapfile -t missing <"$build/instructor_missing.txt"
  if lacks_sandbox "$@"; then missing+=(bubblewrap); fi
  ((${#missing[@]} > 0)) || return 0

  say "For \`$1\`, this machine lacks:" "${missing[@]/#/  }"
  if ! can_use_conda; then
    advise_on_instructor_packages "${missing[@]}"
    has_instructor_libraries || fail "\`$1\` cannot be built without them."
    return
  fi
  ensure_environment "$instructor_environment" instructor_packages \
    "Installing the instructors' packages from conda-forge in $instructor_environment (once)"
  use_instructor_environment
  has_instructor_libraries || look_for_instructor_libraries
  has_instructor_libraries || fail "CMake cannot find them in $instructor_environment." \
    "Remove that folder, and try again."
}

# Takes the whole command line. Only the instructors' program reads a course file.
names_course_file() {
  local word
  for word in "$@"; do
    case $word in
      --) return 1 ;;
      --course | --course=*) return 0 ;;
    esac
  done
  return 1
}

# Takes the whole command line. `selftest` uses the packages if they are there, and installs none.
prepare_instructor_commands() {
  case ${1:-} in
    grade | merge | gradescope | handout | new | selftest) has_instructor_commands || return 0 ;;
    *) names_course_file "$@" && has_instructor_commands || return 0 ;;
  esac
  use_instructor_environment
  if has_instructor_libraries && ! lacks_sandbox "$@"; then return; fi
  take_lock "$build.lock"
  has_instructor_libraries || look_for_instructor_libraries
  if [[ $1 != selftest ]] || names_course_file "$@"; then provide_instructor_packages "$@"; fi
  release_lock
}
