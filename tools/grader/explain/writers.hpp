/// @file
/// Finds out which threads wrote a wrong output, by running its case again.
#pragma once

#include "grader/explain/mismatch.hpp"
#include "grader/judge/judge.hpp"

namespace harness {

/// Fills in the mismatch's writers and its tile, and returns the writer of one more cell. Nothing
/// is known on a GPU, or if the second run leaves other bytes than the first.
sim::Writer ask_for_writers(Mismatch& mismatch, const Placement& placement, const Hearing& hearing,
                            std::size_t cell);

}  // namespace harness
