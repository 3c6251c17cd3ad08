# shellcheck shell=bash
# Profiles and medals read machine code with nvdisasm, which a small toolkit may lack. It then comes
# from conda-forge, into an environment of its own.

disassembler_environment=${state:?}/nvdisasm-env

disassembler_packages() {
  echo dependencies:
  grep -e '- cuda-version=' -e '- cuda-nvdisasm' "${root:?}/environment.yml"
}

# Fails if there is none.
use_disassembler() {
  : "${nvcc:?}"
  if [[ -x ${nvcc%/*}/nvdisasm ]] || command -v nvdisasm >/dev/null; then return 0; fi
  has_environment "$disassembler_environment" disassembler_packages &&
    export PATH=$PATH:$disassembler_environment/bin
}

# Takes the command. Points do not need it, so those that only give medals try once, and go on.
provide_disassembler() {
  if use_disassembler || ! can_use_conda; then return 0; fi
  case ${1:-watch} in
    profile | bench) ;;
    check | watch) [[ ! -e $disassembler_environment.lock ]] || return 0 ;;
    *) return 0 ;;
  esac
  ensure_environment "$disassembler_environment" disassembler_packages \
    "Installing nvdisasm from conda-forge in $disassembler_environment (for profiles, once)" || true
  use_disassembler || say "Going on without nvdisasm. \`./workbook profile\` tries again."
}
