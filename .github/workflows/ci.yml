# Provides what .ci/run expects, and calls it. Every check belongs in that script.
name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    container:
      image: debian:12
      # The sandbox's tests make namespaces, which an ordinary container may not. Others kill
      # processes, and need an init to reap them.
      options: --privileged --init
    env:
      DEBIAN_FRONTEND: noninteractive
      LANG: C.UTF-8
    steps:
      - name: Install git and the CUDA Toolkit
        run: |
          apt-get update -qq
          apt-get install -qq --no-install-recommends bzip2 ca-certificates curl git
          curl --fail --silent --show-error --location --output /tmp/cuda-keyring.deb \
            https://developer.download.nvidia.com/compute/cuda/repos/debian12/x86_64/cuda-keyring_1.1-1_all.deb
          dpkg --install /tmp/cuda-keyring.deb
          apt-get update -qq
          apt-get install -qq --no-install-recommends cuda-nvcc-13-0 cuda-cudart-dev-13-0 \
            cuda-cccl-13-0 cuda-nvtx-13-0 cuda-nvdisasm-13-0 \
            libcublas-dev-13-0 libcurand-dev-13-0
          echo /usr/local/cuda-13.0/bin >>"$GITHUB_PATH"
          git config --system --add safe.directory "$GITHUB_WORKSPACE"

      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none

      - run: .ci/run
