#include "compile/diagnostics.hpp"

#include <doctest/doctest.h>

using namespace harness;

namespace {

std::string summary(const char* output) {
  const sim::Finding error = first_error(output, "/my work/a.cu");
  return std::to_string(error.where.line) + ": " + error.message;
}

}  // namespace

TEST_SUITE_BEGIN("logic");

TEST_CASE("the first error is found among warnings and quoted source") {
  CHECK(summary("/my work/a.cu(3): warning #177-D: unused\n  puts(\": error: no\");\n"
                "/my work/a.cu(7): error: expected a \";\"\n/my work/a.cu(9): error: later\n") ==
        "7: expected a \";\"");
  CHECK(summary("/my work/a.cu:2:10: fatal error: x.h: No such file\n") == "2: x.h: No such file");
  CHECK(summary("ptxas error   : too much shared data\n") == "0: too much shared data");
}

TEST_CASE("an error inside a template is traced to the student's line") {
  CHECK(summary("/cuda/x.h(90): error: no operator\n"
                "          detected during instantiation of \"f\" at line 12 of /my work/a.cu\n") ==
        "12: no operator");
}

TEST_CASE("what sm_75 lacks is unsupported only when the answer has no error of its own") {
  const std::string redux = "a.cu(2): error: identifier \"__reduce_add_sync\" is undefined\n";
  CHECK(needs_newer_gpu(redux, "a.cu"));
  CHECK_FALSE(needs_newer_gpu(redux + "a.cu(3): error: expected a \";\"\n", "a.cu"));
}

TEST_CASE("signatures are shown as people write them") {
  CHECK(as_written("f(int const* const*, unsigned char const*, int* const*)") ==
        "f(const int* const*, const unsigned char*, int* const*)");
  CHECK(declaration_of("f", "/// void f(x)\nvoid f(int a,\n       int b);\n") ==
        "void f(int a, int b)");
}

TEST_CASE("errors that mislead a beginner get advice, and others none") {
  const auto advice = [](const char* message, const char* source) {
    sim::Finding error;
    error.message = message;
    error.where.line = 1;
    return harness::advice_on_error(error, source);
  };
  CHECK(advice("expected a \";\"", "void f() { if (x) { }").starts_with("A `{` above"));
  CHECK(advice("expected a declaration", "void f() { } }").starts_with("There is one `}`"));
  CHECK(advice("expected a \";\"", "f() { g(\"{\\\"\", '{', 1'000) /* { */ } // {").empty());
  CHECK(advice("extended character is not valid", "if\xC2\xA0(x)")
            .starts_with("Character 3 of this line is a no-break space"));
  CHECK(advice("a host function call cannot be configured", "").ends_with("__global__."));
}

TEST_SUITE_END();
