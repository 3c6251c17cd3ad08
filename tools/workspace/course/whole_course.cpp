#include "course/whole_course.hpp"

#include <fmt/format.h>

#include "support/course_headers.hpp"
#include "support/json_text.hpp"

namespace cli {
namespace {

void copy_into(const fs::path& from, const fs::path& to) {
  if (fs::is_directory(from)) {
    fs::create_directories(to);
    for (const fs::path& entry : fs::directory_iterator(from)) {
      if (!entry.filename().string().starts_with('.')) copy_into(entry, to / entry.filename());
    }
  } else if (fs::is_regular_file(from)) {
    const std::string content = support::read_needed_file(from);
    const std::optional<std::string> ours = support::read_file(to);
    // A chapter that both have gets the declarations and the lesson of both.
    const bool is_added_to = from.filename() == "CMakeLists.txt" || from.filename() == "README.md";
    if (ours == content || (ours && from.filename() == support::header_list_name)) return;
    if (ours && !is_added_to) {
      throw support::Error(fmt::format(
          "{} has the place of another file of the course, and students can get only one. Rename "
          "it, or delete it to use the workbook's.",
          support::shown_path(from)));
    }
    support::write_file(to, ours ? *ours + '\n' + content : content);
  }
}

}  // namespace

std::set<fs::path> folders_of(const Workspace& workspace) {
  std::set<fs::path> folders = {workspace.manifest.root};
  for (const support::Exercise& exercise : workspace.manifest.exercises) {
    if (exercise.is_outside()) folders.insert(exercise.root());
  }
  return folders;
}

WholeCourse::WholeCourse(const Workspace& original) : workspace_(original) {
  std::set<fs::path> outside = folders_of(original);
  outside.erase(original.manifest.root);
  if (outside.empty()) return;

  const fs::path root = folder_.emplace().path("course");
  fs::create_directory(root);
  for (const char* part :
       {".clang-format", ".clangd", ".devcontainer", ".gitignore", "CHANGELOG.md", "CMakeLists.txt",
        "CMakePresets.json", "LICENSE", "README.md", "chapters", "docs", "environment.yml",
        "examples", "solutions", "starter", "tests", "tools", "workbook"}) {
    copy_into(original.manifest.root / part, root / part);
  }
  for (const fs::path& folder : outside) {
    for (const char* part : {"chapters", "solutions", "starter"})
      copy_into(folder / part, root / part);
  }

  auto manifest = nlohmann::json::parse(support::read_needed_file(original.manifest.file));
  manifest["root"] = root;
  for (std::size_t index = 0; index < original.manifest.exercises.size(); ++index) {
    const support::Exercise& exercise = original.manifest.exercises[index];
    nlohmann::json& entry = manifest.at("exercises").at(index);
    for (const char* key : {"starter", "solution", "task", "hints"}) {
      entry[key] =
          root / fs::path(entry.at(key).get<std::string>()).lexically_relative(exercise.root());
    }
    entry["lesson"] = root / "chapters" / exercise.chapter / "README.md";
    entry.erase("borrowed_folders");
  }
  support::write_file(folder_->path("manifest.json"), support::json_text(manifest));
  workspace_.manifest = support::read_manifest(folder_->path("manifest.json"));
}

}  // namespace cli
