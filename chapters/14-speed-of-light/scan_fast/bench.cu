#include "../../09-scan/scan_bench.cuh"

bench::Benchmark bench::declare() { return scans::benchmark(length(1 << 28)); }
