#include "../../../tests/harness/bench/jobs/half_matmuls.cuh"

bench::Benchmark bench::declare() { return half_matmuls::benchmark(cube(4096)); }
