/// @file
/// Makes a class from marks that have no class file with them, as those of version 0.1.0 have not.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "keeping/kept_class.hpp"

namespace instructor {

/// The `Answer::id` of work whose files could not be recovered.
constexpr const char* unknown_id = "unknown";

/// The graded text for positions in `ClassMarks::students` and `ClassMarks::exercises`, if known.
using FetchSource =
    std::function<std::optional<std::string>(std::size_t student, std::size_t exercise)>;

/// A mark whose text is not known stands as it is. @param staging as for `read_class_file`
KeptClass recovered_class(const ClassMarks& marks, const FetchSource& fetch_source,
                          const std::filesystem::path& staging);

}  // namespace instructor
