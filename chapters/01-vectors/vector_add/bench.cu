#include "../../01-vectors/add_bench.cuh"

bench::Benchmark bench::declare() { return adds::benchmark(length(1 << 28)); }
