/// @file
/// Which exercises a class was set, when nobody has said.
#pragma once

#include <string>
#include <vector>

#include "keeping/kept_class.hpp"
#include "support/manifest.hpp"

namespace instructor {

/// Those that at least half as many students worked on as on the commonest one, and that are not
/// just one student's. So working ahead changes nobody's maximum. In the order of the course.
std::vector<std::string> common_exercises(const KeptClass& kept, const support::Manifest& manifest);

/// A note on the work that is kept and not graded, or "".
std::string note_on_ungraded_work(const KeptClass& kept, const support::Manifest& manifest);

}  // namespace instructor
