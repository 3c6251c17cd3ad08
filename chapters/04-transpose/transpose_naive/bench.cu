#include "../../04-transpose/transpose_bench.cuh"

bench::Benchmark bench::declare() { return transposes::benchmark({square(16384)}); }
