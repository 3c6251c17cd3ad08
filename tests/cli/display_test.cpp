#include <doctest/doctest.h>

#include <algorithm>
#include <random>

#include "course/task_text.hpp"
#include "display/comparison.hpp"
#include "display/verdict_lines.hpp"
#include "system/layout.hpp"
#include "watch/page.hpp"

using namespace cli;

TEST_CASE("text is made safe, and measured in columns") {
  CHECK(safe_lines("a\tb\033[2J\xff\xc2\x9b\r\n") == TextLines{"a   b?[2J??"});
  CHECK(shown_width("\033[1mé漢\033[m") == 3);
  CHECK(cut_to_width("\033[1mé漢\033[m", 2) == "\033[1mé\033[m");
}

TEST_CASE("wrapping keeps every character, and no part is too wide") {
  CHECK(wrap_to_width("  - one two three", 12) == TextLines{"  - one two", "    three"});
  std::mt19937 random(1);
  const TextLines pieces = {" ", " ", "a", "word", "漢", "é", "- ", "        "};
  const auto without_spaces = [](std::string text) {
    std::erase_if(text, [](char c) { return c == ' ' || c == '\n'; });
    return text;
  };
  for (int round = 0; round < 500; ++round) {
    std::string line;
    for (int n = random() % 40; n > 0; --n) line += pieces[random() % pieces.size()];
    const int width = 4 + random() % 30;
    const TextLines parts = wrap_to_width(line, width);
    for (const std::string& part : parts) REQUIRE(shown_width(part) <= width);
    REQUIRE(without_spaces(text_of_lines(parts)) == without_spaces(line));
  }
}

TEST_CASE("a wrapped paragraph is joined, and a map or a short line is not") {
  std::string full = " ";
  while (full.size() < 95) full += " word";
  CHECK(join_paragraphs({full, "  more.", "  Next."}) == TextLines{full + " more.", "  Next."});
  const TextLines map(2, "  " + std::string(90, '.'));
  CHECK(join_paragraphs(map) == map);
}

TEST_CASE("a finding is known by its place") {
  CHECK(starts_finding("starter/a.cu:21: race"));
  CHECK_FALSE(starts_finding("add2: 3 of 13 cases pass."));
  CHECK_FALSE(starts_finding("12: x"));
  CHECK_FALSE(starts_finding("  > a.cu:1: printed"));
}

TEST_CASE("a task is shown without its markup") {
  CHECK(task_as_text("/// @file\n/// About.\n#pragma once\n\n/// Adds\n/// up.\n///\n///     1  2\n"
                     "///\n/// @param a,b the\n///   terms\n///\n/// @par Budget\n/// Few.\n"
                     "void add(int a,\n         int b);\n") ==
        "Adds up.\n\n    1  2\n\n- a,b: the terms\n\nBudget: Few.\n\nvoid add(int a,\n         int "
        "b);\n");
}

TEST_CASE("equal lines stand side by side, whatever their indentation") {
  const std::vector<AlignedRow> rows = {
      {0, 0, true}, {1, 1, false}, {-1, 2, false}, {2, 3, true}, {3, -1, false}};
  CHECK(align_lines({"start", "mine", "  end", "extra"}, {"start", "one", "two", "end"}) == rows);
  CHECK(align_lines({}, {"one"}) == std::vector<AlignedRow>{{-1, 0, false}});
}

TEST_CASE("a page fills any window exactly, and keeps its focus in view") {
  WatchPage page{TextLines(4, std::string(90, 't')), TextLines(50, "body"), TextLines(6, "keys"),
                 30, 31};
  page.body[30] = "F";
  for (int rows = 1; rows < 70; ++rows) {
    Viewport viewport;
    viewport.scroll_to_focus();
    const TextLines frame = viewport.frame(page, {rows, rows}, Painter());
    REQUIRE(static_cast<int>(frame.size()) == rows);
    for (const std::string& line : frame) REQUIRE(shown_width(line) <= rows);
    REQUIRE((rows == 1 || std::ranges::count(frame, "F") == 1));
  }
}
