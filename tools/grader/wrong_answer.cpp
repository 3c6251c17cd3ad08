#include "grader/wrong_answer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "support/files.hpp"
#include "support/text.hpp"

namespace harness {
namespace {

void read_header_line(const std::string& line, WrongAnswer& wrong) {
  if (support::trimmed(line).empty() || line.starts_with("--- ") || line.starts_with("+++ "))
    return;
  if (line.starts_with(' ')) {
    wrong.mistake += ' ' + support::trimmed(line);
    return;
  }
  for (const auto& [key, field] :
       {std::pair<std::string_view, std::string*>{"Mistake:", &wrong.mistake},
        {"Diagnosis:", &wrong.diagnosis},
        {"Line:", &wrong.line},
        {"Says:", &wrong.says}}) {
    if (!line.starts_with(key)) continue;
    *field = support::trimmed(line.substr(key.size()));
    return;
  }
  throw std::runtime_error("a patch's header takes Mistake:, Diagnosis:, Line: and Says:, not " +
                           line);
}

void read_hunk_line(const std::string& line, Hunk& hunk) {
  // Editors strip the space that marks an empty line of context.
  const char mark = line.empty() ? ' ' : line[0];
  if (!support::contains(" +-", {&mark, 1})) {
    throw std::runtime_error("a line of a hunk starts with a space, + or -, unlike " + line);
  }
  const std::string text = line.empty() ? "" : line.substr(1);
  if (mark != '+') hunk.before.push_back(text);
  if (mark != '-') hunk.after.push_back(text);
}

}  // namespace

std::vector<Hunk> parse_hunks(std::string_view patch) {
  std::vector<Hunk> hunks;
  for (const std::string& line : support::split_lines(patch)) {
    if (line.starts_with("@@")) {
      hunks.emplace_back();
    } else if (!hunks.empty()) {
      read_hunk_line(line, hunks.back());
    }
  }
  return hunks;
}

WrongAnswer parse_wrong_answer(std::string_view patch) {
  WrongAnswer wrong;
  for (const std::string& line : support::split_lines(patch)) {
    if (line.starts_with("@@")) break;
    read_header_line(line, wrong);
  }
  wrong.hunks = parse_hunks(patch);
  if (wrong.mistake.empty() || wrong.diagnosis.empty() || wrong.hunks.empty()) {
    throw std::runtime_error("a patch needs Mistake:, Diagnosis: and a hunk that starts with @@");
  }
  return wrong;
}

std::string apply_hunks(const std::vector<Hunk>& hunks, std::string_view solution) {
  std::vector<std::string> lines = support::split_lines(solution);
  int number = 0;
  for (const Hunk& hunk : hunks) {
    ++number;
    const auto find_from = [&](auto start) {
      return std::search(start, lines.end(), hunk.before.begin(), hunk.before.end());
    };
    auto place = find_from(lines.begin());
    if (place == lines.end()) {
      throw std::runtime_error(
          fmt::format("hunk {} fits nowhere in the solution: bring the patch up to date", number));
    }
    if (find_from(place + 1) != lines.end()) {
      throw std::runtime_error(
          fmt::format("hunk {} fits in more than one place: add a line of context", number));
    }
    place = lines.erase(place, place + std::ssize(hunk.before));
    lines.insert(place, hunk.after.begin(), hunk.after.end());
  }
  std::string patched;
  for (const std::string& line : lines) patched += line + '\n';
  return patched;
}

std::string write_patched_solution(const std::vector<Hunk>& hunks,
                                   const support::Exercise& exercise,
                                   const support::TempFolder& scratch) {
  std::string file = scratch.path(exercise.name + ".cu");
  support::write_file(file, apply_hunks(hunks, support::read_needed_file(exercise.solution)));
  return file;
}

}  // namespace harness
