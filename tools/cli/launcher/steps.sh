# shellcheck shell=bash
# Messages, progress and the lock, for the launcher's set-up.

say() { printf '%s\n' "$@" >&2; }

fail() {
  say "workbook: $1" "${@:2}"
  exit 2
}

# Copies its input to the log. Meanwhile it shows the time gone: on a terminal in place, elsewhere
# as a line now and then.
log_with_clock() {
  local start=$SECONDS shown=0 line status
  while true; do
    status=0
    IFS= read -r -t 1 line || status=$?
    printf '%s' "$line" >>"${log:?}"
    if ((status == 0)); then echo >>"$log"; elif ((status <= 128)); then break; fi
    if [[ -t 2 ]] && ((SECONDS - start > shown)); then
      shown=$((SECONDS - start))
      printf '\r  %d s' "$shown" >&2
    elif ((SECONDS - start >= shown + 15)); then
      shown=$((SECONDS - start))
      say "  $shown s so far"
    fi
  done
  if [[ -t 2 ]]; then printf '\r%10s\r' '' >&2; fi
}

# step TITLE COMMAND...
step() {
  # Some tools answer Ctrl-C with an ordinary failure, which must not be reported as one.
  trap 'say "" "Stopped. The next call finishes the set-up."; trap - INT; kill -INT $BASHPID' INT
  say "$1"
  "${@:2}" 2>&1 | log_with_clock && return
  say "" "$(tail -n 20 "$log" | sed 's/^/  /')" ""
  fail "that step failed. The whole log is $log." \
    "Mend what it names and try again. To set up afresh, remove ${build:?}." \
    "./workbook doctor examines the toolchain."
}

# The program takes the same lock when it builds. Where the file system has no locks, flock fails
# at once, and going on beats refusing to work.
take_lock() {
  exec {lock}>>"$1"
  local status=0
  flock --nonblock --conflict-exit-code 100 "$lock" 2>/dev/null || status=$?
  if ((status == 100)); then
    say "Waiting for the build in another terminal"
    flock "$lock"
  fi
}

release_lock() {
  flock --unlock "$lock" 2>/dev/null || true # A compiler cache's server may have inherited it.
  exec {lock}>&-
}
