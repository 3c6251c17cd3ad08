/// @file
/// The report stream: one record a line, written as things happen, so that a program that
/// dies has already said all that was known. It is private to one build, and not a stored format.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "report/report.hpp"

namespace sim {

/// Whoever will read a report starts its file with this. A simulator that cannot add to the file
/// empties it, which takes no space, so a report that has lost its start is not to be believed.
constexpr std::string_view report_start = "{}\n";

/// A finding is written again under the same `id` when its count grows.
std::string encode_finding(std::size_t id, const Finding& finding);
std::string encode_launch(const Launch& launch);
std::string encode_buffer(const BufferUse& buffer);
std::string encode_writer(const Writer& writer);
std::string encode_steps(const std::vector<Step>& steps);
/// How much device memory is in use, written now and then as that grows.
std::string encode_device_memory(std::uint64_t megabytes);

/// The last such figure in the stream, or 0. It is quick, since it decodes nothing else.
std::uint64_t device_memory_in(std::string_view stream);

/// Reads a whole stream. Lines that are cut short or are not records are passed over.
Report decode_report(std::string_view stream);

}  // namespace sim
