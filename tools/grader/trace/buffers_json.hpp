/// @file
/// A traced case's buffers, as the page wants them: shapes, values, and which cells are wrong.
#pragma once

#include <nlohmann/json.hpp>

#include "grader/trace/traced_case.hpp"

namespace harness {

/// A list of `CaseBuffer`, which tools/trace/types.js describes.
nlohmann::json buffers_json(const TracedCase& traced);

}  // namespace harness
