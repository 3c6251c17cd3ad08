#include "harness/answer/diagnostics.hpp"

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

TEST_SUITE_END();
