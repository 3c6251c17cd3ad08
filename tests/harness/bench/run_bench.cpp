#include "harness/bench/run_bench.hpp"

#include <stdexcept>

namespace harness {

int run_bench(const Manifest& /*manifest*/, const Options& /*options*/) {
  throw std::runtime_error("--bench is not available yet");
}

}  // namespace harness
