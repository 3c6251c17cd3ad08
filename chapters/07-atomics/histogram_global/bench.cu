#include "../../07-atomics/histogram_bench.cuh"

bench::Benchmark bench::declare() { return histograms::benchmark(length(1 << 30)); }
