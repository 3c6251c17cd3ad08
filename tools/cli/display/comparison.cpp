#include "display/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "course/solution.hpp"
#include "support/encoding.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace cli {
namespace {

constexpr int line_number_width = 4;

struct ComparedFile {
  std::string heading;
  TextLines lines;
  Style style;  ///< Of the lines that the other file lacks.
  char mark;

  int longest() const {
    int width = 0;
    for (const std::string& line : lines) width = std::max(width, shown_width(line));
    return width + line_number_width;
  }

  /// One line with its number, in as many parts as the width demands.
  TextLines cell(int index, bool same, int width, const Painter& paint) const {
    if (index < 0) return {};
    TextLines parts = wrap_to_width(lines[index], width - line_number_width);
    std::string number = std::to_string(index + 1);
    for (std::string& part : parts) {
      part = paint(Style::faint, fmt::format("{:>{}} ", number, line_number_width - 1)) +
             paint(same ? Style::plain : style, part);
      number.clear();
    }
    return parts;
  }
};

TextLines two_columns(const TextLines& left, char mark, const TextLines& right, int left_width) {
  TextLines lines;
  for (std::size_t n = 0; n < std::max(left.size(), right.size()); ++n) {
    std::string line = padded_to_width(n < left.size() ? left[n] : "", left_width) + ' ' + mark +
                       ' ' + (n < right.size() ? right[n] : "");
    lines.push_back(line.erase(line.find_last_not_of(' ') + 1));
  }
  return lines;
}

TextLines files_side_by_side(const ComparedFile& left, const ComparedFile& right, int room,
                             const Painter& paint) {
  // Each file gets half, and whatever the other does not need.
  const int left_width =
      std::min(std::max(left.longest(), shown_width(left.heading)),
               std::max(room / 2, room - std::max(right.longest(), shown_width(right.heading))));
  const int right_width = room - left_width;
  TextLines lines = two_columns(wrap_to_width(left.heading, left_width), ' ',
                                wrap_to_width(right.heading, right_width), left_width);
  for (std::string& line : lines) line = paint(Style::strong, line);
  lines.emplace_back();
  for (const AlignedRow& row : align_lines(left.lines, right.lines)) {
    const char one_sided = row.left < 0 ? right.mark : left.mark;
    const char mark = row.same ? ' ' : row.left >= 0 && row.right >= 0 ? '|' : one_sided;
    append_lines(lines,
                 two_columns(left.cell(row.left, row.same, left_width, paint), mark,
                             right.cell(row.right, row.same, right_width, paint), left_width));
  }
  append_lines(lines, {"", "| the lines differ    < only yours    > only the solution's"});
  return lines;
}

TextLines files_in_turn(const ComparedFile& first, const ComparedFile& second, int width,
                        const Painter& paint) {
  const std::vector<AlignedRow> rows = align_lines(first.lines, second.lines);
  TextLines lines;
  for (const ComparedFile* file : {&first, &second}) {
    for (const std::string& part : wrap_to_width(file->heading, width)) {
      lines.push_back(paint(Style::strong, part));
    }
    lines.emplace_back();
    for (const AlignedRow& row : rows) {
      const int index = file == &first ? row.left : row.right;
      for (const std::string& part : file->cell(index, row.same, width - 1, paint)) {
        lines.push_back((row.same ? ' ' : file->mark) + part);
      }
    }
    lines.emplace_back();
  }
  append_lines(lines, wrap_to_width("< only yours    > only the solution's", width));
  return lines;
}

}  // namespace

std::vector<AlignedRow> align_lines(const TextLines& left, const TextLines& right) {
  const auto bare = [](TextLines lines) {
    for (std::string& line : lines) line = support::trimmed(line);
    return lines;
  };
  const TextLines a = bare(left);
  const TextLines b = bare(right);
  const int rows = static_cast<int>(a.size());
  const int cols = static_cast<int>(b.size());
  // best[row][col] is the most that can be matched from there on. Longer lines count for more, so
  // that blank lines and braces do not pull statements apart.
  std::vector<std::vector<int>> best(rows + 1, std::vector<int>(cols + 1));
  const auto if_paired = [&](int row, int col) {
    return a[row] == b[col] ? best[row + 1][col + 1] + (a[row].size() > 2 ? 4 : 1) : -1;
  };
  for (int row = rows - 1; row >= 0; --row) {
    for (int col = cols - 1; col >= 0; --col) {
      best[row][col] = std::max({if_paired(row, col), best[row + 1][col], best[row][col + 1]});
    }
  }

  std::vector<AlignedRow> aligned;
  for (int row = 0, col = 0; row < rows || col < cols;) {
    const bool both = row < rows && col < cols;
    const bool same = both && best[row][col] == if_paired(row, col);
    if (same || (both && best[row][col] == best[row + 1][col + 1])) {
      aligned.push_back({row++, col++, same});
    } else if (row < rows && best[row][col] == best[row + 1][col]) {
      aligned.push_back({row++, -1, false});
    } else {
      aligned.push_back({-1, col++, false});
    }
  }
  return aligned;
}

TextLines compare_with_solution(const support::Exercise& exercise, int width,
                                const Painter& paint) {
  constexpr int narrowest_for_two = 120;
  constexpr int gutter = 3;
  const ComparedFile solution{"The solution: " + support::shown_path(exercise.solution),
                              safe_lines(support::source_as_utf8(read_solution(exercise))),
                              Style::good, '>'};
  const auto content = support::read_file(exercise.starter);
  const ComparedFile answer{
      "Your answer: " + support::shown_path(exercise.starter) + (content ? "" : " (missing)"),
      safe_lines(support::source_as_utf8(content.value_or(""))), Style::notice, '<'};
  const bool fits =
      width >= std::min(narrowest_for_two, std::max(answer.longest(), shown_width(answer.heading)) +
                                               gutter + solution.longest());
  return fits ? files_side_by_side(answer, solution, width - gutter, paint)
              : files_in_turn(answer, solution, width, paint);
}

}  // namespace cli
