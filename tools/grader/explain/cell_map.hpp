/// @file
/// A small picture, in text, of which cells are right.
#pragma once

#include <string>

#include "grader/explain/mismatch.hpp"

namespace harness {

/// Indented lines with a caption, or "" if a picture would say nothing.
/// @param of_case names the case, if it is not the one that the reader has in mind
std::string cell_map(const Mismatch& mismatch, const std::string& of_case = "");

}  // namespace harness
