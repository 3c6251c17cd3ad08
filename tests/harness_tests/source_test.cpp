// What the harness does with the text of answers: fingerprints and patches.
#include <doctest/doctest.h>

#include <stdexcept>

#include "grader/wrong_answer.hpp"
#include "support/fingerprint.hpp"

using namespace harness;

namespace {

std::string patched(const std::string& hunks, const std::string& source) {
  return apply_hunks(parse_wrong_answer("Mistake: m\nDiagnosis: race\n" + hunks).hunks, source);
}

}  // namespace

TEST_SUITE_BEGIN("logic");

TEST_CASE("a fingerprint sees code and nothing else") {
  const std::string starter = support::fingerprint("int a;  // TODO\nf(\"x // y\");\n");
  CHECK(support::fingerprint("\xEF\xBB\xBF/* mine */ int a;\r\n\r\n\tf( \"x // y\" );") == starter);
  CHECK(support::fingerprint("int b;  // TODO\nf(\"x // y\");\n") != starter);
  CHECK(support::fingerprint("int a;  // TODO\nf(\"x // z\");\n") != starter);
}

TEST_CASE("a patch's header is read, and the output of diff -u is taken as it is") {
  const WrongAnswer wrong = parse_wrong_answer(
      "Mistake: one\n  two\nDiagnosis: race\nLine: x = 1\nSays: why\n\n"
      "--- a\n+++ b\n@@ -90,3 +90,3 @@\n a\n\n-b\n+c\n");
  CHECK(wrong.mistake == "one two");
  CHECK(wrong.diagnosis == "race");
  CHECK(wrong.line == "x = 1");
  CHECK(wrong.says == "why");
  CHECK(apply_hunks(wrong.hunks, "b\na\n\nb\n") == "b\na\n\nc\n");
}

TEST_CASE("a patch that is stale, ambiguous or unlabelled is refused") {
  CHECK_THROWS_AS(patched("@@\n-gone\n", "a\n"), std::runtime_error);
  CHECK_THROWS_AS(patched("@@\n-a\n", "a\na\n"), std::runtime_error);
  CHECK_THROWS_AS(patched("Lines: typo\n@@\n-a\n", "a\n"), std::runtime_error);
  CHECK_THROWS_AS(parse_wrong_answer("Mistake: m\n@@\n-a\n"), std::runtime_error);
}

TEST_SUITE_END();
