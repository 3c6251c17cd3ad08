#include "support/status.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

namespace support {
namespace {

constexpr std::array<std::string_view, 12> status_names = {
    "passed", "failed",      "not-started", "compile-error", "unsupported", "fault",
    "error",  "unavailable", "missing",     "undecided",     "cut-short",   "out-of-time"};
static_assert(status_names.size() == static_cast<std::size_t>(Status::out_of_time) + 1);

}  // namespace

std::string name_of(Status status) {
  return std::string(status_names.at(static_cast<std::size_t>(status)));
}

std::optional<Status> status_named(std::string_view name) {
  const auto found = std::ranges::find(status_names, name);
  if (found == status_names.end()) return std::nullopt;
  return static_cast<Status>(found - status_names.begin());
}

int exit_status(Status status) {
  using enum Status;
  if (status == passed) return 0;
  return status == failed || status == not_started || status == compile_error ? 1 : 2;
}

void to_json(nlohmann::json& json, Status status) { json = name_of(status); }

void from_json(const nlohmann::json& json, Status& status) {
  const std::optional<Status> named = status_named(json.get<std::string>());
  // The library's own error, which every reader expects. Its constructors differ between versions.
  status = named ? *named : nlohmann::json::object().at(json.get<std::string>()).get<Status>();
}

}  // namespace support
