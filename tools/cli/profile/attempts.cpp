#include "profile/attempts.hpp"

#include <fmt/chrono.h>

#include <ctime>
#include <nlohmann/json.hpp>

#include "support/error.hpp"
#include "support/file_lock.hpp"
#include "system/status_line.hpp"

namespace cli {

// NOLINTNEXTLINE(misc-use-internal-linkage): the JSON library finds these by argument lookup.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Attempt, digest, time, microseconds)

std::vector<Attempt> add_attempt(const support::fs::path& file, const std::string& digest,
                                 double microseconds) {
  constexpr int attempts_format = 1;
  constexpr std::ptrdiff_t most_shown = 5;
  try {
    create_directories(file.parent_path());
    const support::FileLock lock(file.string() + ".lock");
    std::vector<Attempt> attempts;
    if (const std::optional<std::string> text = support::read_file(file)) {
      const auto document = nlohmann::json::parse(*text);
      if (document.at("format") != attempts_format)
        throw support::Error("it is from a newer workbook.");
      attempts = document.at("attempts");
    }
    if (std::ranges::find(attempts, digest, &Attempt::digest) == attempts.end()) {
      const std::time_t now = std::time(nullptr);
      attempts.push_back(
          {digest, fmt::format("{:%Y-%m-%d %H:%M}", *std::localtime(&now)), microseconds});
      support::replace_file(
          file, nlohmann::json{{"format", attempts_format}, {"attempts", attempts}}.dump(2) + '\n');
    }
    std::erase_if(attempts, [&](const Attempt& attempt) { return attempt.digest == digest; });
    return {attempts.end() - std::min(most_shown, std::ssize(attempts)), attempts.end()};
  } catch (const std::exception& error) {
    warn(fmt::format(
        "this attempt was not added to {}. Move that file away to start a new list. The cause: {}",
        support::shown_path(file), error.what()));
    return {};
  }
}

}  // namespace cli
