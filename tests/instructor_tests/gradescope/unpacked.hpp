/// @file
/// An autograder that the command made, unpacked as Gradescope unpacks it.
#pragma once

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>
#include <string>

#include "course/workspace.hpp"
#include "process/process.hpp"
#include "support/temp_folder.hpp"

namespace instructor::unpacked {

namespace fs = std::filesystem;

constexpr const char* program = BUILD_FOLDER "/workbook-instructor";

inline void require_success(const std::vector<std::string>& words) {
  const process::Captured result = process::run_captured({words});
  REQUIRE_MESSAGE(result.status == 0, result.out);
}

struct Autograder {
  support::TempFolder root;
  fs::path source = root.path("source");

  explicit Autograder(const std::string& course) {
    support::write_file(root.path("course.yml"), "format: 1\n" + course);
    require_success(
        {program, "gradescope", "--out", root.path("a.zip"), "--course", root.path("course.yml")});
    fs::create_directory(source);
    const std::string cmake = cli::open_workspace().cmake;
    require_success({cmake, "-E", "chdir", source, cmake, "-E", "tar", "xf", root.path("a.zip")});
    fs::copy(source / "run_autograder", root.path());
    fs::create_directory(root.path("submission"));
  }

  void submit(const std::string& name, const std::string& code) const {
    support::write_file(root.path("submission") / name, code);
  }

  nlohmann::json results() const {
    return nlohmann::json::parse(support::read_needed_file(root.path("results/results.json")));
  }
};

}  // namespace instructor::unpacked
