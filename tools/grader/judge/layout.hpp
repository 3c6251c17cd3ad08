/// @file
/// Lays a case's buffers out as the allocations that a worker makes, and reads them back.
#pragma once

#include <string>
#include <vector>

#include "grader/worker/protocol.hpp"
#include "harness/api/case.hpp"

namespace harness {

/// Where a buffer went, as indices into the request's allocations.
struct Placement {
  int table = no_allocation;
  std::vector<int> pieces;  ///< Its one allocation or its rows, in order, but for empty ones.
};

struct Layout {
  Request request;
  std::vector<Placement> placements;  ///< One for each of the call's buffers.
};

/// Poisons the outputs, pads pitched rows and shuffles separate ones. The inputs stay in
/// `call`, which must outlive the layout.
Layout lay_out(const Call& call, Random& random);

/// A buffer's cells without padding, out of the contents of all allocations.
std::string gather_cells(const Buffer& buffer, const Placement& placement,
                         const std::vector<std::string>& contents);

/// The same, as they were sent.
std::string cells_on_entry(const Buffer& buffer, const Placement& placement, const Layout& layout);

}  // namespace harness
