#include "../../../tests/harness/bench/jobs/transposes.cuh"

bench::Benchmark bench::declare() { return transposes::benchmark({square(16384)}); }
