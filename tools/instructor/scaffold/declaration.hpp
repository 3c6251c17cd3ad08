/// @file
/// Writes calls of `workbook_exercise`.
#pragma once

#include <string>

#include "support/manifest.hpp"

namespace instructor {

std::string declaration_of(const support::Exercise& exercise);

}  // namespace instructor
