#include "../../05-reduction/reduction_bench.cuh"

bench::Benchmark bench::declare() { return reductions::benchmark<long long>(square(16384)); }
