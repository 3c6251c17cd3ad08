#include "course/progress.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "support/error.hpp"
#include "support/file_lock.hpp"
#include "support/files.hpp"
#include "system/files.hpp"
#include "system/status_line.hpp"

namespace cli {
namespace {

constexpr int progress_format = 1;

struct StoredProgress {
  enum class State { usable, damaged, newer } state = State::usable;
  Progress progress{};
};

StoredProgress read_progress(const fs::path& file) {
  std::error_code ignored;
  if (!fs::exists(file, ignored)) return {};
  try {
    const auto document = nlohmann::json::parse(support::read_file(file).value_or(""));
    const int format = document.at("format").get<int>();
    if (format > progress_format) return {StoredProgress::State::newer};
    if (format < 1 || !document.at("exercises").is_object()) {
      return {StoredProgress::State::damaged};
    }
    StoredProgress stored;
    for (const auto& [name, record] : document.at("exercises").items()) {
      stored.progress[name] = {record.at("passed_digest").get<std::string>(),
                               record.at("hints_seen").get<int>(),
                               medal_named(record.value("medal", ""))};
      if (stored.progress[name].hints_seen < 0) return {StoredProgress::State::damaged};
    }
    return stored;
  } catch (const nlohmann::json::exception&) {
    return {StoredProgress::State::damaged};
  }
}

void write_progress(const fs::path& file, const Progress& progress) {
  nlohmann::json document;
  document["format"] = progress_format;
  for (const auto& [name, record] : progress) {
    document["exercises"][name]["passed_digest"] = record.passed_digest;
    document["exercises"][name]["hints_seen"] = record.hints_seen;
    if (record.medal != Medal::none) document["exercises"][name]["medal"] = name_of(record.medal);
  }
  support::replace_file(file, document.dump(2) + '\n');
}

void set_aside(const fs::path& file) {
  fs::path kept = file.string() + ".damaged";
  for (int n = 2; fs::exists(kept); ++n) kept = fmt::format("{}.damaged-{}", file.string(), n);
  fs::rename(file, kept);
  warn(fmt::format("the damaged progress file is kept as {}.", support::shown_path(kept)));
}

}  // namespace

Progress load_progress(const fs::path& file) {
  const StoredProgress stored = read_progress(file);
  if (stored.state == StoredProgress::State::newer) {
    warn(fmt::format("{} is from a newer workbook and is not used. Update this one: git pull",
                     support::shown_path(file)));
  } else if (stored.state == StoredProgress::State::damaged) {
    warn(
        fmt::format("{} is damaged and is not used. Your answers are safe, and `check --all` "
                    "records their passes again.",
                    support::shown_path(file)));
  }
  return stored.progress;
}

void update_progress(const fs::path& file, const std::string& exercise,
                     const std::function<void(ExerciseProgress&)>& change) {
  try {
    fs::create_directories(file.parent_path());
    const support::FileLock lock(file.string() + ".lock");
    StoredProgress stored = read_progress(file);
    ExerciseProgress& record = stored.progress[exercise];
    const ExerciseProgress before = record;
    change(record);
    if (record == before) return;
    if (stored.state == StoredProgress::State::newer) {
      throw support::Error(fmt::format("{} is from a newer workbook. Update this one: git pull",
                                       support::shown_path(file)));
    }
    if (stored.state == StoredProgress::State::damaged) set_aside(file);
    write_progress(file, stored.progress);
  } catch (const std::runtime_error& error) {
    warn(fmt::format("progress was not saved: {}", error.what()));
  }
}

}  // namespace cli
