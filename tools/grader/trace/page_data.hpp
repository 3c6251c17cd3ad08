/// @file
/// All that the page says, apart from the recording.
#pragma once

#include <nlohmann/json.hpp>

#include "grader/trace/traced_case.hpp"
#include "grader/verdict.hpp"

namespace harness {

/// A `PageData`, which tools/trace/types.js describes.
/// @param traced null if the answer could not be built
nlohmann::json page_data(const Manifest& manifest, const Verdict& verdict,
                         const TracedCase* traced);

}  // namespace harness
