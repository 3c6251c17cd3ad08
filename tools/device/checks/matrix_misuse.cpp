#include "checks/matrix_misuse.hpp"

#include <fmt/format.h>

#include "checks/wording.hpp"

namespace sim {

void report_matrix_misuse(CheckContext context, const MatrixMisuse& misuse) {
  using Problem = MatrixMisuse::Problem;
  const auto report = [&](std::string_view kind, Explanation explanation) {
    Site site = misuse.path.site();
    if (site == no_site) site = context.host_calls.site_of(misuse.warp.grid->operation.call);
    context.findings.once(kind, site).explanation = std::move(explanation);
  };
  const std::string thread = capitalised(thread_name(misuse.warp, first_lane(misuse.path.lanes)));
  const auto disagreement = [&](const char* what) {
    return Explanation{
        fmt::format("lanes disagree on a tile's {}", what),
        fmt::format("{} passed another {} than lane 0 of its warp did.",
                    capitalised(thread_name(misuse.warp, first_lane(misuse.lanes))), what),
        "A warp moves one tile together, so all 32 lanes pass the same arguments. Work them "
        "out from the warp's number, such as threadIdx.x / 32, and not from the thread's."};
  };
  switch (misuse.problem) {
    case Problem::lanes_missing:
      return report(
          "barrier",
          {"tensor-core call by part of a warp",
           fmt::format("{} made this call, but {} of its warp did not.", thread,
                       lanes_name(misuse.lanes)),
           "All 32 lanes must make the same call together. Launch whole warps, and let no return "
           "or condition before the call differ between the lanes of a warp."});
    case Problem::pointers_differ: return report("barrier", disagreement("pointer"));
    case Problem::strides_differ: return report("barrier", disagreement("ldm"));
    case Problem::pointer_misaligned:
      return report(
          "misaligned",
          {"misaligned tile",
           fmt::format("{} passed a pointer that is {} past a multiple of {}.", thread,
                       bytes_name(misuse.value), misuse.limit),
           "Start each tile at a multiple of its width, in an array that is aligned too. If the "
           "matrix does not allow that, copy the tile to shared memory first."});
    case Problem::stride_misaligned:
      return report(
          "misaligned",
          {"bad leading dimension",
           fmt::format("{} passed {} as ldm, which must be a multiple of {} for this type.", thread,
                       misuse.value, misuse.limit),
           "ldm is the distance in elements from one row of the array to the next. Pad rows by "
           "whole steps of 16 bytes, or copy the tile to shared memory first."});
    case Problem::stride_short:
      return report(
          "misaligned",
          {"bad leading dimension",
           fmt::format("{} passed {} as ldm, but the tile is {} elements wide.", thread,
                       misuse.value, misuse.limit),
           "ldm is the distance in elements from one row of the array to the next, or for "
           "col_major, from one column to the next."});
  }
}

}  // namespace sim
