/// @file
/// Reading an exercise's task.hpp.
#pragma once

#include <string>
#include <string_view>

namespace cli {

/// The contract as plain text: the function's comment without Doxygen's commands, a paragraph to a
/// line, and then the declaration.
std::string task_as_text(std::string_view header);

}  // namespace cli
