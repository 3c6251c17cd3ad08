// What handouts of the real course hold.
#include <algorithm>
#include <set>

#include "checkout.hpp"
#include "handout/leaks.hpp"
#include "support/pattern.hpp"

using namespace instructor;

namespace {

/// The targets of includes and links that lead nowhere in the handout.
std::string loose_ends(const FileSet& files, const std::string& path) {
  static const support::Pattern include("^#include \"([^\"]+)\"");
  static const support::Pattern link("\\]\\(([^)#:@ ]+)[)#](.*)");
  const fs::path folder = fs::path(path).parent_path();
  const auto has = [&](const fs::path& place) {
    const std::string normal = place.lexically_normal();
    const auto next = files.lower_bound(normal);
    return next != files.end() &&
           (next->first == normal || (normal.ends_with('/') && next->first.starts_with(normal)));
  };
  std::string loose;
  for (const std::string& line : support::split_lines(files.at(path).content)) {
    if (path.ends_with(".md")) {
      for (auto found = link.match(line); !found.empty(); found = link.match(found[2])) {
        if (!has(folder / found[1])) loose += found[1] + ' ';
      }
    } else if (const auto found = include.match(line); !found.empty()) {
      const std::vector<fs::path> folders = {folder, folder.parent_path(), "tests", "tools",
                                             "tools/device"};
      if (std::ranges::none_of(folders, [&](const fs::path& in) { return has(in / found[1]); })) {
        loose += found[1] + ' ';
      }
    }
  }
  return loose;
}

void check_is_closed(const FileSet& files) {
  for (const auto& entry : files) {
    const std::string& path = entry.first;
    if (matches_any(path, {"chapters/*", "starter/*", "tests/*.cuh", "*.md"}) &&
        !path.ends_with("pristine.txt")) {
      INFO(path);
      CHECK(loose_ends(files, path) == "");
    }
  }
}

}  // namespace

TEST_SUITE_BEGIN("contents");

TEST_CASE("the whole course has all that students need, and no answer") {
  const cli::Workspace workspace = built_workspace();
  const FileSet files = plan_handout(workspace, {}).files;
  for (const auto& entry : files) {
    INFO(entry.first);
    CHECK_FALSE(matches_any(entry.first, {"solutions/*", "*/right/*", "*/wrong/*", "*.patch",
                                          "examples/*", "tools/instructor/*", ".git/*", ".ci/*",
                                          "docs/writing-*", "docs/instructors.md"}));
    CHECK(entry.first.starts_with("tests/") ==
          matches_any(entry.first, {"tests/harness/*", "tests/CMakeLists.txt"}));
  }
  for (const Leak& leak : find_leaks(files, secret_answers(workspace))) {
    FAIL_CHECK(leak.file, ":", leak.line, " has code of ", leak.answer);
  }
  check_is_closed(files);

  // A new kind of source must be added to the lists in machinery.cpp.
  const PathPatterns sources = {"*.cpp", "*.hpp", "*.cuh", "*.cmake", "*/CMakeLists.txt",
                                "*.sh",  "*.js",  "*.css", "*.html",  "*.in",
                                "*.map"};
  for (const char* folder : {"tools", "tests/harness"}) {
    for (const std::string& path : files_below(workspace.manifest.root, folder)) {
      INFO(path);
      if (matches_any(path, sources) && !path.starts_with("tools/instructor/")) {
        CHECK(files.contains(path));
      }
    }
  }
}

TEST_CASE("each chapter stands alone, without the exercises of any other") {
  const cli::Workspace workspace = built_workspace();
  std::set<std::string> chapters;
  for (const support::Exercise& exercise : workspace.manifest.exercises) {
    chapters.insert(exercise.chapter);
  }
  for (const std::string& chapter : chapters) {
    INFO(chapter);
    HandoutOptions options;
    options.names = {chapter};
    const FileSet files = plan_handout(workspace, options).files;
    check_is_closed(files);
    for (const support::Exercise& exercise : workspace.manifest.exercises) {
      const std::string folder = "chapters/" + exercise.chapter + '/';
      for (const std::string& path :
           {folder + "README.md", folder + "CMakeLists.txt", folder + exercise.name + "/task.hpp",
            folder + exercise.name + "/cases.cpp", folder + exercise.name + "/hints.md",
            folder + exercise.name + "/pristine.txt",
            "starter/" + exercise.chapter + '/' + exercise.name + ".cu"}) {
        INFO(path);
        CHECK(files.contains(path) == (exercise.chapter == chapter));
      }
    }
  }
}

TEST_CASE("an exercise without its neighbours has neither their rows nor examples that need them") {
  HandoutOptions options;
  options.names = {"blur_tiled"};
  options.without_hints = true;
  const Handout handout = plan_handout(built_workspace(), options);
  check_is_closed(handout.files);
  for (const auto& entry : handout.files) {
    INFO(entry.first);
    CHECK_FALSE(matches_any(entry.first, {"*ising_sweep*", "*magnet.cu", "*hints.md"}));
  }
  CHECK(handout.files.contains("chapters/08-stencils/blur_tiled/bench.cu") ==
        fs::exists(SOURCE_FOLDER "/chapters/08-stencils/blur_tiled/bench.cu"));
  CHECK(support::contains(handout.notes.back(), "magnet.cu"));
  const std::string& lesson = handout.files.at("chapters/08-stencils/README.md").content;
  CHECK(support::contains(lesson, "| [blur_tiled]"));
  CHECK_FALSE(support::contains(lesson, "| ising_sweep |"));
  CHECK_FALSE(support::contains(handout.files.at("README.md").content, "workbook hint"));
}

TEST_CASE("the guard knows every answer of the course, under any name") {
  const std::vector<SecretAnswer> answers = secret_answers(built_workspace());
  REQUIRE(answers.size() > built_workspace().manifest.exercises.size());
  FileSet files;
  for (const SecretAnswer& answer : answers) {
    files[answer.path + ".md"] = {"Look:\n```cpp\n" + answer.code + "```\n"};
  }
  for (const Leak& leak : find_leaks(files, answers)) files.erase(leak.file);
  for (const auto& entry : files) FAIL_CHECK(entry.first, " was not found");
}

TEST_SUITE_END();
