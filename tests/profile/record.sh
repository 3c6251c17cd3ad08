#!/usr/bin/env bash
# Times the kernels in kernels/ on this machine's GPU, and prints rows for measured/CARD.tsv.
# It needs nvcc and Nsight Compute.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/kernels"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

for program in *.cu; do
  nvcc -arch=sm_90 -O2 "$program" -o "$scratch/program"
  ncu --clock-control none --cache-control all --csv --print-units base \
    --metrics gpu__time_duration.sum,launch__registers_per_thread,smsp__inst_executed.sum \
    "$scratch/program" | awk -F '","' -v program="$program" '
      { gsub(/[",]/, "", $NF) }
      /gpu__time_duration/ { microseconds = $NF / 1000 }
      /launch__registers/ { registers = $NF }
      /smsp__inst_executed/ { printf "%s\t%s\t%.1f\t%s\t%s\n", program, $5, microseconds, registers, $NF }'
done
