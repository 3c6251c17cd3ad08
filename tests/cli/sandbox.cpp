#include "sandbox.hpp"

#include <algorithm>
#include <csignal>
#include "support/files.hpp"
#include "support/manifest.hpp"
#include "support/text.hpp"

using namespace cli;
using namespace support;

Folder::Folder() : path(fs::canonical(parent.path()) / "my work"), temp(parent.path() / "temp") {
  fs::create_directory(path);
  fs::create_directory(temp);
  environment["TMPDIR"] = temp;
  std::signal(SIGINT, SIG_DFL);  // A test run in the background inherits it as ignored.
}

ShellResult Folder::shell(const std::string& line) const {
  const process::Captured result = process::run_captured(
      {{"bash", "-c", "cd " + shell_word(path.string()) + " || exit; " + line},
       environment,
       "",
       /*keeps_errors_apart=*/true});
  return {result.status, result.out, result.err};
}

void Folder::write(const fs::path& file, const std::string& content) const {
  fs::create_directories((path / file).parent_path());
  write_file(path / file, content);
  if (content.starts_with("#!")) fs::permissions(path / file, fs::perms::owner_all);
}

std::string Folder::read(const fs::path& file) const { return read_file(path / file).value(); }

Sandbox::Sandbox() {
  auto document = nlohmann::json::parse(read(fs::path(BUILD_FOLDER) / "manifest.json"));
  fs::create_directory(path / "graders");
  fs::create_directory_symlink(fs::path(SOURCE_FOLDER) / "tests", path / "tests");
  // A benchmark is slow to compile, and is kept under a name that follows from its contents.
  fs::create_directories(fs::path(BUILD_FOLDER) / "benchmarks");
  fs::create_directory_symlink(fs::path(BUILD_FOLDER) / "benchmarks", path / "benchmarks");
  fs::create_directory(path / "tools");
  fs::create_directory_symlink(fs::path(SOURCE_FOLDER) / "tools/compile", path / "tools/compile");
  nlohmann::json course = nlohmann::json::array();
  for (nlohmann::json exercise : document.at("exercises")) {
    const auto name = exercise.at("name").get<std::string>();
    if (name != "vector_add" && name != "saxpy_grid_stride") continue;
    // A grader reads the manifest above its own folder, so a copy grades the starters here.
    const fs::path grader = path / "graders" / name;
    fs::copy(exercise.at("grader").get<std::string>(), grader);
    exercise["grader"] = grader.string();
    exercise["starter"] = (path / (name + ".cu")).string();
    course.push_back(exercise);
  }
  document["root"] = path.string();
  document["exercises"] = course;
  write("manifest.json", document.dump());
  manifest = read_manifest(path / "manifest.json");

  fs::create_symlink(fs::path(BUILD_FOLDER) / "workbook", path / "workbook");
  environment["WORKBOOK_MANIFEST"] = path / "manifest.json";
  environment["WORKBOOK_PROGRESS"] = path / "progress.json";
}

void Sandbox::solve(const std::string& exercise) const {
  const auto found = std::ranges::find(manifest.exercises, exercise, &Exercise::name);
  write(found->starter, read(found->solution));
}

std::string Sandbox::solved() const {
  const nlohmann::json list = shell("./workbook list --json").json();
  std::string names;
  for (const auto& exercise : list.at("exercises")) {
    if (exercise.at("solved") == true) names += exercise.at("name").get<std::string>() + ' ';
  }
  return names;
}
