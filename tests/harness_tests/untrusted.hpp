// Grading an answer to vector_add as a class is graded.
#pragma once

#include <fmt/format.h>

#include "exercise/manifest.hpp"
#include "graded.hpp"

inline harness::Manifest vector_add_manifest() {
  return harness::read_manifest(BUILD_FOLDER "/manifest.json", "vector_add");
}

/// Students need no sandbox, so their self-test goes on without one. CI's does not.
inline void skip_without_bubblewrap() {
  process::Process trial(
      {{"bwrap", "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true"}});
  if (trial.wait().succeeded() || vector_add_manifest().werror) return;
  fmt::print("bubblewrap does not work here: {}\n", trial.take_output().err);
  std::exit(77);
}

inline Graded grade_untrusted(const std::string& code, std::vector<std::string> flags = {}) {
  skip_without_bubblewrap();
  const support::TempFolder scratch;
  const std::string file = scratch.path("vector_add.cu");
  support::write_file(file, code);
  std::filesystem::permissions(file, std::filesystem::perms::owner_read);
  // The warden only samples, so a hard cap stands behind it.
  flags.insert(flags.begin(), {"sh", "-c", R"(ulimit -d 3000000 && exec "$0" "$@")", grader,
                               "--file", file, "--json", "--confine", "bubblewrap"});
  process::Process process({flags, {{"TMPDIR", scratch.path()}, {"SECRET", "1"}}, scratch.path()});
  const int exit_status = process.wait().status;
  const process::Output output = process.take_output();
  REQUIRE_MESSAGE(output.err.empty(), output.err);
  std::filesystem::remove(file);
  CHECK(std::filesystem::is_empty(scratch.path()));
  return {exit_status, nlohmann::json::parse(output.out).at("exercises").at(0)};
}

inline std::string with_posix(const std::string& code) {
  return "#include <arpa/inet.h>\n#include <fcntl.h>\n#include <signal.h>\n#include <unistd.h>\n"
         "#line 1\n" +
         code;
}
