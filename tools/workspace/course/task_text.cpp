#include "course/task_text.hpp"

#include <cctype>
#include <vector>

#include "support/text.hpp"

namespace cli {
namespace {

std::string without_doxygen_command(const std::string& line) {
  const std::size_t space = line.find(' ');
  const std::string command = line.substr(1, space - 1);
  const std::string rest = space == std::string::npos ? "" : support::trimmed(line.substr(space));
  if (command.starts_with("param")) {
    const std::size_t end = rest.find(' ');
    return "- " + rest.substr(0, end) + ':' + (end == std::string::npos ? "" : rest.substr(end));
  }
  if (command == "par") return rest + ':';
  return command == "brief" ? rest : command + ": " + rest;
}

// Lines of a list, a table or an example stand alone. Others carry on the one before.
bool stands_alone_in_task(const std::string& line) {
  const bool numbered = std::isdigit(static_cast<unsigned char>(line[0])) != 0 &&
                        line.find(". ") == line.find_first_not_of("0123456789");
  return numbered || line.starts_with("- ") || line.starts_with('|');
}

}  // namespace

std::string task_as_text(std::string_view header) {
  std::vector<std::string> lines;
  bool in_file_comment = false;
  bool in_code = false;
  bool in_paragraph = false;
  for (const std::string& source : support::split_lines(header)) {
    const bool is_comment = source.starts_with("///");
    in_file_comment = is_comment && (in_file_comment || support::contains(source, "@file"));
    if (in_file_comment || source.starts_with('#')) continue;

    const std::string line =
        is_comment ? source.substr(source.starts_with("/// ") ? 4 : 3) : source;
    const std::string words = support::trimmed(line);
    if (words.starts_with("```") || words.starts_with("@code") || words == "@endcode") {
      in_code = !in_code;
      in_paragraph = false;
    } else if (words.empty()) {
      if (!lines.empty() && !lines.back().empty()) lines.emplace_back();
      in_paragraph = false;
    } else if (in_code || !is_comment || (!in_paragraph && line.starts_with("    "))) {
      if (in_paragraph) lines.emplace_back();
      lines.push_back(in_code ? "    " + line : line);
      in_paragraph = false;
    } else if (in_paragraph && !words.starts_with('@') && !stands_alone_in_task(words)) {
      lines.back() += ' ' + words;
    } else {
      lines.push_back(words.starts_with('@') ? without_doxygen_command(words) : line);
      in_paragraph = true;
    }
  }
  std::string text;
  for (const std::string& line : lines) text += line + '\n';
  return text;
}

}  // namespace cli
