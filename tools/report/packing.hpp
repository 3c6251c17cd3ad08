/// @file
/// Steps, launches and buffers as texts of numbers. A program can have hundreds of thousands of
/// them, and this is far quicker to write and read than JSON.
#pragma once

#include <string>
#include <vector>

#include "report/report.hpp"

namespace sim {

/// With the lines that the numbers refer to.
struct PackedSteps {
  std::vector<SourceLine> lines;
  std::string numbers;
};

PackedSteps pack_steps(const std::vector<Step>& steps);

/// Empty if the text is damaged. Otherwise each step refers only to steps before it.
std::vector<Step> unpack_steps(const PackedSteps& packed);

/// These have no line end in them.
std::string pack_launch(const Launch& launch);
std::string pack_buffer(const BufferUse& buffer);

/// Nothing if the text is damaged.
std::optional<Launch> unpack_launch(std::string_view text);
std::optional<BufferUse> unpack_buffer(std::string_view text);

}  // namespace sim
