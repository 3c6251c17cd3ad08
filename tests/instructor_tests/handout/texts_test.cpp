// The parts that work on text alone.
#include "checkout.hpp"
#include "handout/leaks.hpp"
#include "handout/links.hpp"

using namespace instructor;

namespace {

std::string steps(int first, int last, const std::string& margin = "") {
  std::string code;
  for (int n = first; n <= last; ++n) {
    code += margin + "  take_step(" + std::to_string(n) + ");\n" + margin + "  // Why.\n";
  }
  return code;
}

/// The line of the leak, or 0. The starter gives steps 1 to 6 of 20.
int leak_in(const std::string& text) {
  const auto leaks = find_leaks({{"page.md", {text}}}, {{"a.cu", steps(1, 20), steps(1, 6)}});
  return leaks.empty() ? 0 : leaks[0].line;
}

std::string relinked(const std::string& page) {
  FileSet files = {{"a/page.md", {page}}, {"a/here.svg", {}}, {"b/c/there.md", {}}};
  remove_dead_links(files);
  return files["a/page.md"].content;
}

}  // namespace

TEST_SUITE_BEGIN("texts");

TEST_CASE("six lines in a row that the starter lacks are a leak, however they are quoted") {
  for (const char* margin : {"", "\t\t", "+", "-", "> ", " * ", "//", "  /// "}) {
    INFO(margin);
    CHECK(leak_in("Some prose.\n" + steps(8, 13, margin)) == 2);
    CHECK(leak_in(steps(8, 12, margin)) == 0);
  }
  CHECK(leak_in(steps(1, 11)) == 0);
  CHECK(leak_in(steps(8, 10) + "something_else();\n" + steps(11, 13)) == 0);
  CHECK(leak_in("take_step( 7 ) ; // Mine.\r\n\r\n}\r\n" + steps(8, 12)) == 1);
}

TEST_CASE("a short repair is a leak with its context, and a deletion as a whole file") {
  const std::vector<SecretAnswer> repair = {{"a.cu", steps(1, 9), steps(1, 4) + steps(6, 9)}};
  CHECK(find_leaks({{"hints.md", {steps(5, 5)}}}, repair).empty());
  CHECK(find_leaks({{"hints.md", {steps(3, 6)}}}, repair).size() == 1);
  const std::vector<SecretAnswer> deletion = {{"a.cu", steps(1, 8), steps(1, 9)}};
  CHECK(find_leaks({{"b.cu", {steps(1, 9)}}}, deletion).empty());
  CHECK(find_leaks({{"b.cu", {steps(1, 8)}}}, deletion).size() == 1);
}

TEST_CASE("only links to what is left out are undone") {
  for (const std::string kept :
       {"![A](here.svg) [b](../b/c/there.md#top) [c](../b/) [d](#top) [e](https://a.b/c)",
        "`a[i](x)` and\n```cpp\ntable[i](gone);\n```\n", "| [a](here.svg) | b |\n",
        "a[0] ](x) ["}) {
    CHECK(relinked(kept) == kept);
  }
  CHECK(relinked("See [the\n`a[0]` one](../z/README.md#x).") == "See the\n`a[0]` one.");
  CHECK(relinked("![A figure](gone.svg) [b](../b/c/there)") == "A figure b");
  CHECK(relinked("| a |\n| [x](x/task.hpp) | y |\n| z | [x](x.md) |\n") == "| a |\n| z | x |\n");
  CHECK(relinked("| [x](x/task.hpp) | y |") == "");
}

TEST_SUITE_END();
