# shellcheck shell=bash
# Looks for a toolchain on the machine. Sets `nvcc`, `cxx` and `cmake`, and adds to `missing`.

# version_at_least WANTED TEXT: whether the first version number in TEXT is WANTED or later.
version_at_least() {
  [[ $2 =~ [0-9]+(\.[0-9]+)* ]] && printf '%s\n' "$1" "${BASH_REMATCH[0]}" | sort -C -V
}

generator() {
  if command -v ninja >/dev/null; then echo Ninja; else echo 'Unix Makefiles'; fi
}

# Also sets `unfit_nvcc` to what is wrong with the first one that it passes over.
find_nvcc() {
  local candidate version
  unfit_nvcc=''
  for candidate in "${CUDAToolkit_ROOT:-}/bin/nvcc" nvcc "${CUDA_HOME:-}/bin/nvcc" \
    "${CUDA_PATH:-}/bin/nvcc" /usr/local/cuda/bin/nvcc; do
    [[ $candidate != /bin/nvcc ]] || continue
    nvcc=$(command -v "$candidate") || continue
    nvcc=$(readlink -f "$nvcc") # nvcc looks for its own parts beside the name it is called by.
    if ! version=$("$nvcc" --version 2>&1); then
      : "${unfit_nvcc:="$nvcc does not run: ${version%%$'\n'*}"}"
    elif version_at_least 12.4 "${version#*release}"; then
      return
    else
      : "${unfit_nvcc:="$nvcc is version ${BASH_REMATCH[0]:-unknown}, and 12.4 or later is needed"}"
    fi
  done
  return 1
}

# Only trying tells: each nvcc has its own limits on the compiler and on the C library.
find_host_compiler() {
  local candidate
  for candidate in "${CXX:-g++}" g++ g++-14 g++-13 g++-12; do
    cxx=$(command -v "$candidate") || continue
    version_at_least 12 "$("$cxx" -dumpversion 2>&1)" || continue
    if "$nvcc" -ccbin "$cxx" -std=c++17 -arch=sm_75 -ptx -x cu /dev/null -o "$1/empty.ptx" \
      >>"${log:?}" 2>&1; then return; fi
  done
  return 1
}

# find_libraries SCRATCH: sets `missing`. Fails if CMake cannot use the compiler.
find_libraries() {
  "$cmake" -S "${root:?}/tools/cli/launcher/probe" -B "$1" -G "$(generator)" \
    -DCMAKE_CXX_COMPILER="$cxx" ${cmake_args+"${cmake_args[@]}"} >>"$log" 2>&1 &&
    mapfile -t missing <"$1/missing.txt"
}

find_installed_toolchain() {
  local scratch=${build:?}.probe tool
  rm -rf "$scratch"
  mkdir "$scratch"
  if ! find_nvcc; then
    missing+=("nvcc 12.4 or later")
  elif ! find_host_compiler "$scratch"; then
    missing+=("g++ 12 or later that $nvcc accepts")
  fi
  if ! cmake=$(command -v cmake) || ! version_at_least 3.25 "$("$cmake" --version 2>&1)"; then
    missing+=("CMake 3.25 or later")
  fi
  command -v ninja >/dev/null || command -v make >/dev/null || missing+=("ninja or make")
  for tool in addr2line nm patch; do
    command -v "$tool" >/dev/null || missing+=("$tool")
  done
  if ((${#missing[@]} == 0)) && ! find_libraries "$scratch"; then
    missing+=("a C++ compiler that works with CMake (see $log)")
  fi
  rm -rf "$scratch"
}
