#include "../../01-vectors/add_bench.cuh"

bench::Benchmark bench::declare() { return adds::benchmark(square(16384)); }
