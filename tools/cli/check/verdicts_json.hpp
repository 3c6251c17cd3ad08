/// @file
/// The output of `check --json`.
#pragma once

#include <string>
#include <vector>

#include "course/grader.hpp"

namespace cli {

/// An exercise with no verdict is listed under `errors`, so that it cannot be taken for a zero.
std::string verdicts_json(const std::vector<Verdict>& verdicts);

}  // namespace cli
