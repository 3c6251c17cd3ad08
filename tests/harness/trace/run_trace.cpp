#include "harness/trace/run_trace.hpp"

#include <stdexcept>

namespace harness {

int run_trace(const Manifest& /*manifest*/, const Options& /*options*/) {
  throw std::runtime_error("--trace is not available yet");
}

}  // namespace harness
