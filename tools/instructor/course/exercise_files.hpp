/// @file
/// The files that an exercise's cases are made from.
#pragma once

#include <set>

#include "support/manifest.hpp"

namespace instructor {

using Files = std::set<std::filesystem::path>;

/// What the cases may read when they run: all in the exercise's `data/`, and any other file or
/// folder that a string in their sources names. These are what students need to have.
Files data_files(const support::Exercise& exercise);

/// All that could change a verdict: the sources, the headers for answers, the data, and whatever
/// else lies in the exercise's folder, since a name can be computed.
Files files_behind_verdicts(const support::Exercise& exercise);

}  // namespace instructor
