// `workbook trace` as a student meets it in the terminal.
#include <doctest/doctest.h>

#include "support/text.hpp"
#include "traced.hpp"

using support::contains;
using namespace trace_tests;

TEST_SUITE("command") {
  TEST_CASE("the page is never written over a source") {
    const std::string answer = vector_answer("");
    const Traced direct({"vector_add", "--out", "answer.cu"}, answer);
    CHECK(direct.status == 2);
    CHECK(contains(direct.output.err, "ends in .html"));

    const std::string source = direct.folder.path("answer.cu");
    const std::string link = direct.folder.path("link.html");
    std::filesystem::create_symlink(source, link);
    CHECK(Traced({"vector_add", "--solution", "--out", link}).status == 2);
    CHECK(support::read_needed_file(source) == answer);
  }

  TEST_CASE("a chapter or an unknown case is refused, with the choices") {
    CHECK(contains(Traced({"04-transpose"}).output.err, "trace transpose_naive"));
    const Traced unknown({"vector_add", "--solution", "--case", "7x7"});
    CHECK(unknown.status == 2);
    CHECK(contains(unknown.output.err, "Choose from: 1 2 31"));
    CHECK(unknown.output.out.empty());
  }

  TEST_CASE("the smallest failing case is drawn, and the link is printed") {
    const Traced traced({"vector_add"}, vector_answer("if (i < n) c[i] = a[i] + b[i];",
                                                      "add<<<1, 32>>>(a, b, c, n);"));
    CHECK(traced.status == 1);
    CHECK(contains(traced.output.out, "drew case 33 of answer.cu, built with -G"));
    CHECK(contains(traced.output.out, "  file:///"));
    CHECK(contains(traced.output.out, "/my%20state/traces/vector_add.html\n"));
    CHECK(contains(support::read_needed_file(traced.page()), R"("faults":[[32,1,"unwritten"]])"));
  }

  TEST_CASE("a caller's environment does not switch the recorder on for a mark") {
    const support::TempFolder folder;
    process::Process grader({{BUILD_FOLDER "/graders/vector_add", "--solution", "--case", "1"},
                             {{"WORKBOOK_SIM_TRACE", folder.path("recording")}}});
    CHECK(grader.wait().succeeded());
    CHECK(std::filesystem::is_empty(folder.path()));
  }
}
