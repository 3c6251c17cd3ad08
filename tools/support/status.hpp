/// @file
/// What became of an answer or a program. The names are part of every JSON format.
#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace support {

enum class Status : std::uint8_t {
  passed,
  failed,
  not_started,
  compile_error,
  unsupported,
  fault,        ///< No verdict was reached, through no fault of the answer's.
  error,        ///< The same under `run`.
  unavailable,  ///< A library that `bench` would compare with is not installed.
  missing,      ///< Nothing was handed in.
  undecided,    ///< It is not clear which file was.
  cut_short,    ///< An autograder was stopped before it came to this exercise.
  out_of_time,
};

/// Under `--announce`, a grader prints this line before its result, as it starts the large cases.
constexpr std::string_view large_cases_line = "The small cases pass.\n";

/// "not-started" for `not_started`.
std::string name_of(Status status);
std::optional<Status> status_named(std::string_view name);

/// 0 if all is well, 1 if the user's code has a problem, and 2 if we have one.
int exit_status(Status status);

void to_json(nlohmann::json& json, Status status);
/// @throws nlohmann::json::exception for any other value
void from_json(const nlohmann::json& json, Status& status);

}  // namespace support
