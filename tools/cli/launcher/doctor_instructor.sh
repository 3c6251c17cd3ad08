# shellcheck shell=bash
# The doctor's look at what the instructors' commands need. Students need none of it, so a gap is
# advice and never a problem.

# report_instructor_gap SUBJECT FACT PACKAGE...
report_instructor_gap() {
  local remedy
  remedy=$(install_command "${@:3}")
  if can_use_conda; then
    remedy="./workbook takes what is lacking from conda-forge when it is first needed."
  elif [[ ${route:?} == conda && $3 != bubblewrap ]]; then
    remedy="Get micromamba: ${get_micromamba:?}"
  fi
  report note "$1" "$2" "$remedy"
}

# Reads what examine_libraries found.
examine_instructor_libraries() {
  local list=${scratch:?}/probe/instructor_missing.txt missing
  if [[ ! -f $list ]]; then
    report note libraries "the instructors' libraries cannot be looked for without cmake and g++"
  elif [[ -s $list ]]; then
    mapfile -t missing <"$list"
    report_instructor_gap libraries "not found: ${missing[*]}" "${missing[@]}"
  else
    report ok libraries "libarchive and yaml-cpp"
  fi
}

kernel_setting() { sysctl -n "$1" 2>/dev/null || cat "/proc/sys/${1//.//}" 2>/dev/null; }

advise_on_namespaces() {
  if [[ -e /.dockerenv || -e /run/.containerenv ]]; then
    echo "This is a container, and most allow no sandbox inside them. Grade on the host."
  elif [[ $(kernel_setting kernel.apparmor_restrict_unprivileged_userns) == 1 ]]; then
    printf '%s\n' "AppArmor denies it user namespaces, as Ubuntu 24.04 does by default. To allow them:" \
      "  echo 'abi <abi/4.0>, profile bwrap \"$(readlink -f "$1")\" flags=(unconfined) { userns, }' |" \
      "    sudo tee /etc/apparmor.d/workbook-bwrap" \
      "  sudo apparmor_parser -r /etc/apparmor.d/workbook-bwrap"
  else
    printf '%s\n' "It needs user namespaces. Ask the administrator about the kernel's settings" \
      "user.max_user_namespaces and kernel.unprivileged_userns_clone."
  fi
}

# Only trying tells: a kernel, a security module or a container may refuse the namespaces.
examine_sandbox() {
  local bwrap said advice
  if ! bwrap=$(command -v bwrap); then
    report_instructor_gap bubblewrap "not found; \`grade\` runs students' code in it" bubblewrap
  elif said=$("$bwrap" --unshare-all --ro-bind / / --proc /proc --dev /dev true 2>&1); then
    report ok bubblewrap "$bwrap; it can make a sandbox"
  else
    mapfile -t advice < <(advise_on_namespaces "$bwrap")
    report note bubblewrap "$bwrap cannot make a sandbox here" "It said: ${said%%$'\n'*}" \
      "${advice[@]}" "Until then \`grade\` refuses, unless it is given --no-sandbox."
  fi
}

examine_instructor_packages() {
  use_instructor_environment
  examine_instructor_libraries
  examine_sandbox
}
