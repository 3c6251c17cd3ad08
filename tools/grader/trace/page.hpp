/// @file
/// Makes one HTML file of the sources in tools/trace/ and the data of a trace.
#pragma once

#include <cstddef>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>

namespace harness {

constexpr std::size_t most_page_bytes = 4'900'000;

/// Cuts the recording short, and marks the cut, if the page would be too large.
std::string trace_page(const std::filesystem::path& sources, const nlohmann::json& data,
                       std::string recording);

}  // namespace harness
