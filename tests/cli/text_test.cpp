
#include <doctest/doctest.h>

#include "course/hints.hpp"
#include "course/nearest_match.hpp"
#include "support/text.hpp"

using namespace cli;
using namespace support;

TEST_CASE("a mistyped name finds its nearest match, and an unrelated one finds none") {
  const std::vector<std::string> names = {"vector_add", "vector_add_roundtrip", "transpose_tiled"};
  CHECK(nearest_match("vectr_add", names) == "vector_add");
  CHECK(nearest_match("VectorAdd.cu", names) == "vector_add");
  CHECK(nearest_match("roundtrip", names) == "vector_add_roundtrip");
  CHECK(nearest_match("tiled", names) == "transpose_tiled");
  CHECK(nearest_match("zebra", names).empty());
  CHECK(nearest_match("", names).empty());
}

TEST_CASE("a word in a suggested command can be pasted into a shell") {
  CHECK(shell_word("starter/01-vectors/a.cu") == "starter/01-vectors/a.cu");
  CHECK(shell_word("my file.cu") == "'my file.cu'");
  CHECK(shell_word("it's $5") == R"('it'\''s $5')");
}

TEST_CASE("a tool's output is quoted from its end") {
  CHECK(quoted_tail("a\nb\nc\n\n", 2) == "  b\n  c\n");
  CHECK(quoted_tail("a", 2) == "  a\n");
}

TEST_CASE("hints are split at their headings, and code is indented") {
  const auto hints = parse_hints(
      "# Title\n\n## Hint 1\n\nLook.\n\n## Hint 2\n\n```cpp\nint n;\n## Hint 9\n```\nThen go.\n");
  REQUIRE(hints.size() == 2);
  CHECK(hints[0] == "Look.");
  CHECK(hints[1] == "    int n;\n    ## Hint 9\nThen go.");
}
