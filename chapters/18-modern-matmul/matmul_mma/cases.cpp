#include <optional>

#include "modern_cases.hpp"
#include "task.hpp"

using namespace modern;

namespace {

/// A pass over the banks stores 128 bytes, so pairs of halves give 2 for each cell, and floats or
/// single halves 4. Lines that copy the factors, or fill in chunks of zeros, are left out.
Budget rounded_in_registers() {
  return [](const Measurement& run) -> std::optional<sim::Finding> {
    constexpr double most = 3;
    const auto stored_bytes = [](const Counters& line) {
      const double bytes = 128.0 * (line.shared_store_wavefronts - line.shared_store_conflicts);
      const bool stores_chunks = bytes >= 16.0 * line.shared_store_lanes;
      return line.async_copy_bytes > 0 || stores_chunks ? 0 : bytes;
    };
    double bytes = 0;
    for (const sim::Launch& launch : run.launches) {
      for (const sim::LineCounters& line : launch.lines) bytes += stored_bytes(line.counters);
    }
    if (bytes <= most * run.elements) return std::nullopt;
    return missed_budget(
        "sums are not rounded in registers", run.worst_line(stored_bytes),
        figure(bytes / run.elements) + " bytes of shared stores for each cell of c",
        "at most " + figure(most),
        "With mma.sync, a lane holds pairs of neighbouring sums. Round each pair "
        "to a half2 before it leaves the registers.");
  };
}

}  // namespace

TEST_CASE("matmul_mma") {
  for_each_case(shapes(), [](Case& test) {
    describe<decltype(matmul_mma)>(test);
    test.require({on_tensor_cores(test.shape), copies_in_flight(), rounded_in_registers(),
                  whole_sectors_stored()});
  });
  largest<decltype(matmul_mma)>();
}
