/// @file
/// An override belongs to the work that it judged.
#pragma once

#include <string>

#include "course/course.hpp"
#include "keeping/kept_class.hpp"

namespace instructor {

/// The reason of a mark that is flagged for it.
constexpr std::string_view override_in_doubt =
    "The instructor gave points that may be for an earlier file, and has to look at this one.";

/// What `for_file` calls the answer.
std::string file_id_of(const Answer& answer);

/// Gives the override's points if it is for this work. Other work keeps its own mark if that is no
/// lower, and is flagged if it is.
/// @param out_of the exercise's points
/// @return what the instructor should know of it, or ""
std::string apply_override(const MarkOverride& given, const KeptAnswer& kept, double out_of,
                           Mark& mark);

}  // namespace instructor
