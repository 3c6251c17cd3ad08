/// @file
/// Cases that an instructor adds by name.
#pragma once

#include <string>

#include "harness/api/shape.hpp"

namespace harness {

/// Reads `N`, `RxC` or `RxCxK`, and perhaps `-FLAVOR`. A third size, or a number that ends the name
/// as in `300-radius-4`, is the flavor. Throws if it is none of these.
Shape shape_named(const std::string& name);

/// Throws unless the case is named like one of the exercise's own, with each number in the range of
/// theirs. Only those are known to be within the contract: beyond them, a right answer could fail
/// where the solution happens to pass.
void check_extra_case(const Shape& extra, const Shapes& own);

}  // namespace harness
