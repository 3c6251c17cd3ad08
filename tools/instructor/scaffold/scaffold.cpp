#include "scaffold/scaffold.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "course/own_chapters.hpp"
#include "scaffold/changes.hpp"
#include "scaffold/declaration.hpp"
#include "scaffold/names.hpp"
#include "scaffold/templates.hpp"
#include "support/text.hpp"

namespace instructor {
namespace {

struct ScaffoldFile {
  fs::path path;
  const char* source;  ///< The template.
  const char* advice;  ///< What the author is to put there.
};

/// "Row sums" for row_sums.
std::string heading_from(std::string name) {
  std::ranges::replace(name, '_', ' ');
  std::ranges::replace(name, '-', ' ');
  name[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(name[0])));
  return name;
}

support::Exercise requested_exercise(const cli::Workspace& workspace, const NewOptions& options) {
  const std::size_t slash = options.place.find('/');
  if (std::ranges::count(options.place, '/') != 1) {
    throw support::Error(fmt::format(
        "'{}' is not CHAPTER/EXERCISE. Name a chapter and the new exercise, as in: {} new "
        "02-matrices/row_sums",
        support::printable(options.place), workspace.command));
  }
  support::Exercise exercise;
  exercise.chapter = chapter_for(workspace, options.place.substr(0, slash));
  exercise.name = options.place.substr(slash + 1);
  check_exercise_name(workspace, exercise.name);
  exercise.title =
      options.title.empty() ? heading_from(exercise.name) : support::trimmed(options.title);
  check_title(exercise.title);
  exercise.points = options.points;
  return exercise;
}

/// In the order in which they are best edited.
std::vector<ScaffoldFile> scaffold_files(const fs::path& root, const support::Exercise& exercise) {
  const fs::path folder = root / "chapters" / exercise.chapter / exercise.name;
  const fs::path answer = fs::path(exercise.chapter) / (exercise.name + ".cu");
  return {{folder / "task.hpp", "task.hpp.in", "the signature and the contract"},
          {folder / "cases.cpp", "cases.cpp.in", "the reference, the sizes and the budget"},
          {root / "solutions" / answer, "solution.cu.in", "your best answer"},
          {root / "starter" / answer, "starter.cu.in", "what students start from"},
          {folder / "hints.md", "hints.md.in", "three hints"},
          {folder / "wrong/no_guard.patch", "wrong.patch.in", "a typical mistake; add more"},
          {folder / "right/grid_stride.cu", "right.cu.in", "another answer that must pass"}};
}

void refuse_to_overwrite(const fs::path& path) {
  std::error_code ignored;
  if (!fs::exists(fs::symlink_status(path, ignored))) return;
  throw support::Error(fmt::format("{} already exists. Move it away, or choose another name.",
                                   support::shown_path(path)));
}

std::string ending_in_newline(std::string text) {
  if (!text.empty() && !text.ends_with('\n')) text += '\n';
  return text;
}

/// The row goes below the last one that starts with a link to a contract, or in a table of its own.
std::string with_exercise_listed(std::string lesson, const support::Exercise& exercise) {
  lesson = ending_in_newline(std::move(lesson));
  const std::string row =
      fmt::format("| [{0}]({0}/task.hpp) | {1} |\n", exercise.name, exercise.title);
  std::size_t place = std::string::npos;
  for (std::size_t at = 0; at < lesson.size();) {
    const std::string line = lesson.substr(at, lesson.find('\n', at) + 1 - at);
    at += line.size();
    if (line.starts_with("| [") && support::contains(line, "/task.hpp) |")) {
      place = at;
    } else if (place != std::string::npos) {
      break;
    }
  }
  if (place != std::string::npos) return lesson.insert(place, row);
  return lesson + "\n| exercise | task |\n|---|---|\n" + row;
}

std::string new_lesson(const fs::path& root, const support::Exercise& exercise) {
  const std::size_t dash = exercise.chapter.find('-');
  const std::string number = exercise.chapter.substr(0, dash);
  return fill_template(root, "scaffold/templates/lesson.md.in",
                       {{"number", number.starts_with('0') ? number.substr(1) : number},
                        {"topic", heading_from(exercise.chapter.substr(dash + 1))},
                        {"chapter", exercise.chapter},
                        {"name", exercise.name},
                        {"title", exercise.title}});
}

void print_files(const support::Exercise& exercise, const std::vector<ScaffoldFile>& files) {
  std::size_t width = 0;
  for (const ScaffoldFile& file : files) {
    width = std::max(width, support::shown_path(file.path).size());
  }
  fmt::print("Added {} to {}. As it stands, it squares a vector. To make it yours, edit:\n\n",
             exercise.name, exercise.chapter);
  for (const ScaffoldFile& file : files) {
    fmt::print("  {:{}}  {}\n", support::shown_path(file.path), width, file.advice);
  }
}

}  // namespace

cli::Exit new_command(const cli::Workspace& workbook, const NewOptions& options) {
  const fs::path& templates = workbook.manifest.root;
  const fs::path root =
      options.folder.empty() ? templates : fs::weakly_canonical(fs::absolute(options.folder));
  const cli::Workspace workspace = with_own_chapters(workbook, {root});
  const support::Exercise exercise = requested_exercise(workspace, options);
  const fs::path chapter = root / "chapters" / exercise.chapter;
  std::vector<ScaffoldFile> files = scaffold_files(root, exercise);
  refuse_to_overwrite(chapter / exercise.name);
  for (const ScaffoldFile& file : files) refuse_to_overwrite(file.path);
  check_name_is_undeclared(workspace.manifest.toolchain, exercise.name);

  const auto fill = [&](const std::string& source) {
    return fill_template(templates, "scaffold/templates/" + source,
                         {{"name", exercise.name}, {"chapter", exercise.chapter}});
  };
  Changes changes;
  for (const ScaffoldFile& file : files) changes.create(file.path, fill(file.source));

  const auto lesson = support::read_file(chapter / "README.md");
  if (lesson || !fs::exists(templates / "chapters" / exercise.chapter / "README.md")) {
    changes.write(chapter / "README.md", lesson ? with_exercise_listed(*lesson, exercise)
                                                : new_lesson(templates, exercise));
    files.push_back({chapter / "README.md", "", "the lesson"});
  }
  std::string course_flag;
  if (std::error_code absent; !fs::equivalent(root, templates, absent)) {
    const fs::path course_file = root / "course.yml";
    course_flag = " --course " + support::shell_word(support::shown_path(course_file));
    if (!fs::exists(course_file)) changes.create(course_file, "format: 1\nchapters: [.]\n");
  }
  // Last, so that the build never sees an exercise without its files.
  const auto declarations = support::read_file(chapter / "CMakeLists.txt");
  changes.write(chapter / "CMakeLists.txt",
                ending_in_newline(declarations.value_or("")) + declaration_of(exercise));
  changes.keep();

  print_files(exercise, files);
  fmt::print("\nTo test the exercise: {} selftest {}{}\n", workspace.command, exercise.name,
             course_flag);
  return cli::Exit::ok;
}

}  // namespace instructor
