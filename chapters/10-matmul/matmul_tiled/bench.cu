#include "../../10-matmul/matmul_bench.cuh"

bench::Benchmark bench::declare() { return matmuls::benchmark(cube(4096)); }
