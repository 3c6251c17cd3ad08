# shellcheck shell=bash
# Makes a toolchain inside the checkout from environment.yml. Sets `nvcc`, `cxx` and `cmake`.

environment=${state:?}/env

# An environment has its own path written all through it, so it cannot be moved.
describe_environment() {
  echo "$environment"
  cksum <"${root:?}/environment.yml"
}

use_environment() {
  [[ $PATH == "$environment/bin:"* ]] || export PATH=$environment/bin:$PATH
}

# conda pastes the path into GCC's specs as it is, and there a space ends an argument.
escape_spaces_in_specs() {
  local specs text
  [[ $environment == *' '* ]] || return 0
  for specs in "$environment"/lib/gcc/*/*/*specs; do
    text=$(<"$specs")
    rm "$specs" # It may be a hard link into the package cache.
    printf '%s\n\n' "${text//"$environment"/"${environment// /\\ }"}" >"$specs"
  done
}

fail_without_conda() {
  # shellcheck disable=SC2016 # These are for the user's shell to expand.
  fail "to install a toolchain without root, it needs micromamba, mamba or conda on PATH." \
    "Get micromamba with this command, open a new terminal, and try again:" "" \
    '  "${SHELL}" <(curl -L micro.mamba.pm/install.sh)' "" \
    "Or install what is missing yourself: ./workbook doctor gives the remedy for each."
}

# micromamba's installer may leave only a shell function, and its path in MAMBA_EXE.
find_package_manager() {
  command -v micromamba || command -v mamba || command -v conda || command -v "${MAMBA_EXE:-}"
}

has_environment() {
  [[ $(cat "$environment/complete.txt" 2>/dev/null) == "$(describe_environment)" ]]
}

install_environment() {
  local manager packages
  manager=$(find_package_manager) || fail_without_conda
  # Each of the three reads an environment file in its own way, but all take a list of packages.
  mapfile -t packages < <(sed -n '/^dependencies:/,$s/^  - //p' "$root/environment.yml")
  rm -rf "$environment"
  step "Installing a toolchain from conda-forge in $environment (1.7 GB, once)" "$manager" create \
    --yes --prefix "$environment" --override-channels --channel conda-forge "${packages[@]}"
  escape_spaces_in_specs
  describe_environment >"$environment/complete.txt"
}

make_environment() {
  (
    take_lock "$environment.lock" # Build folders with other options share the environment.
    if ! has_environment; then install_environment; fi
  )
  # shellcheck disable=SC2034 # setup.sh reads them.
  nvcc=$environment/bin/nvcc cxx=$environment/bin/g++ cmake=$environment/bin/cmake
}
