#include "course_pages.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <utility>

#include "html.hpp"
#include "markdown.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace book {
namespace {

/// One of Doxygen's commands, such as `@param a,b text`, as Markdown.
std::string contract_command(const std::string& line, bool& has_parameters) {
  const std::string command = line.substr(1, line.find_first_of(" [{") - 1);
  std::string rest = support::trimmed(line.substr(std::min(line.find(' '), line.size())));
  if (command == "code") return "```cpp";
  if (command == "endcode") return "```";
  if (command == "brief") return rest;
  if (command == "par") return "\n## " + rest + '\n';
  if (command != "param") return fmt::format("\n**{}:** {}", command, rest);
  static const support::Pattern list("^[[:alnum:]_]*( *, *[[:alnum:]_]+)*");
  const std::string names = list.match(rest).at(0);
  const char* gap = std::exchange(has_parameters, true) ? "" : "\n";
  return fmt::format("{}- `{}`:{}", gap, replaced(replaced(names, " ", ""), ",", "`, `"),
                     rest.substr(names.size()));
}

std::string contract_markdown(const std::string& header) {
  std::string structs;
  std::string declaration;
  std::string comment;
  bool in_file_comment = false;
  bool has_parameters = false;
  for (const std::string& line : support::split_lines(header)) {
    const bool is_comment = line.starts_with("///");
    in_file_comment = is_comment && (in_file_comment || support::contains(line, "@file"));
    if (in_file_comment || line.empty() || line.starts_with('#')) continue;
    if (!is_comment) {
      declaration += replaced(line, "`", "") + '\n';  // The comments of members stay in the code.
      continue;
    }
    if (declaration.ends_with("};\n")) {
      structs += fmt::format("{}\n```cpp\n{}```\n\n", std::exchange(comment, ""),
                             std::exchange(declaration, ""));
    }
    const std::string text = line.substr(line.starts_with("/// ") ? 4 : 3);
    comment += (text.starts_with('@') ? contract_command(text, has_parameters) : text) + '\n';
  }
  return fmt::format("## Contract\n\n{}```cpp\n{}```\n\n{}\n", structs, declaration, comment);
}

std::string folded_hints(const std::string& hints) {
  std::string folds;
  for (const std::string& line : support::split_lines(hints)) {
    if (line.starts_with("## ")) {
      if (!folds.empty()) folds += "\n</details>\n";
      folds += fmt::format("<details>\n<summary>{}</summary>\n\n", line.substr(3));
    } else if (!folds.empty()) {
      folds += line + '\n';
    }
  }
  if (folds.empty()) return "";
  return "## Hints\n\nEach gives away more than the last.\n\n" + folds + "\n</details>\n";
}

std::string lesson_title(const support::Exercise& exercise) {
  const std::string title = markdown_title(support::read_file(exercise.lesson).value_or(""));
  return title.empty() ? exercise.chapter : title;
}

std::string exercise_table(const support::Manifest& manifest, const std::string& chapter,
                           const fs::path& from) {
  std::string table = "| exercise | task | points |\n|---|---|--:|\n";
  for (const support::Exercise& exercise : manifest.exercises) {
    if (exercise.chapter != chapter) continue;
    table += fmt::format("| [`{}`]({}) | {} | {} |\n", exercise.name,
                         exercise.task.lexically_relative(from).string(),
                         replaced(exercise.title, "|", "\\|"), exercise.points);
  }
  return table;
}

}  // namespace

Page exercise_page(const support::Manifest& manifest, const support::Exercise& exercise) {
  const auto from_root = [&](const fs::path& file) {
    return file.lexically_relative(manifest.root);
  };
  std::string text =
      fmt::format("Read [the lesson](../README.md), and then edit `{}`. It is worth {}.",
                  from_root(exercise.starter).string(), support::counted(exercise.points, "point"));
  if (exercise.architecture != support::default_architecture)
    text += " It is built for `" + exercise.architecture + "`.";
  text += "\n\n";
  text += contract_markdown(support::read_needed_file(exercise.task));
  text += fmt::format(R"(## Check it

```sh
./workbook check {0}
```

`./workbook watch {0}` checks it on every save, and `./workbook trace {0}`
draws what your kernels do. [Findings](../../../docs/findings.md) explains the messages.

)",
                      exercise.name);
  text += folded_hints(support::read_file(exercise.hints).value_or(""));
  return {
      .label = "exercise-" + label_words(exercise.name),
      .title = exercise.name + ": " + exercise.title,
      .short_title = exercise.name,
      .sources = {from_root(exercise.task), from_root(exercise.hints), from_root(exercise.starter)},
      .text = text};
}

Page exercise_list_page(const support::Manifest& manifest) {
  std::string text;
  std::string chapter;
  int points = 0;
  for (const support::Exercise& exercise : manifest.exercises) {
    points += exercise.points;
    if (std::exchange(chapter, exercise.chapter) == exercise.chapter) continue;
    text += fmt::format("\n## [{}]({}/README.md)\n\n{}", lesson_title(exercise), chapter,
                        exercise_table(manifest, chapter, manifest.root / "chapters"));
  }
  return {.label = "exercises",
          .title = "All exercises",
          .short_title = "All exercises",
          .sources = {"chapters/."},
          .text = fmt::format("{}, worth {}. `./workbook list` shows which you have solved.\n{}",
                              support::counted(manifest.exercises.size(), "exercise"),
                              support::counted(points, "point"), text)};
}

void finish_lesson(Page& lesson, const support::Manifest& manifest, const std::string& chapter) {
  if (lesson.short_title.starts_with("Chapter ")) lesson.short_title.erase(0, 8);
  const fs::path folder = manifest.root / lesson.sources[0].parent_path();
  lesson.text += "\n\n## Now try it\n\n" + exercise_table(manifest, chapter, folder);

  std::set<std::string> links;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder / "examples", ignored)) {
    if (entry.path().extension() != ".cu") continue;
    links.insert(fmt::format("[`{0}`](<examples/{0}>)", entry.path().filename().string()));
  }
  if (links.empty()) return;
  lesson.text += fmt::format("\nThis chapter's programs in full: {}.\n", fmt::join(links, ", "));
}

}  // namespace book
