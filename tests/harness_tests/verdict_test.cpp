#include "grader/verdict.hpp"

#include <doctest/doctest.h>

#include "grader/judge/mishaps.hpp"

using namespace harness;

namespace {

/// A case for each kind of finding; "" passes.
Verdict verdict_with(std::initializer_list<std::string> kinds) {
  Verdict verdict;
  for (const std::string& kind : kinds) {
    CaseResult result{length(static_cast<int>(verdict.cases.size()) + 1), true};
    if (!kind.empty()) result.findings.push_back(make_finding(kind, "", "", ""));
    verdict.cases.push_back(result);
  }
  return verdict;
}

}  // namespace

TEST_SUITE_BEGIN("logic");

TEST_CASE("only a full run on the simulator earns points") {
  Verdict verdict = verdict_with({"", ""});
  CHECK(verdict.earns_points());
  SUBCASE("one case") { verdict.options.only_case = "1"; }
  SUBCASE("a GPU") { verdict.options.on_gpu = true; }
  SUBCASE("a case not run") { verdict.cases[1].was_run = false; }
  SUBCASE("no cases") { verdict.cases.clear(); }
  SUBCASE("a tool's complaint") { verdict.tool_complaint = "1 error"; }
  CHECK_FALSE(verdict.earns_points());
}

TEST_CASE("unsupported is neither a pass nor a failure") {
  const Verdict verdict = verdict_with({"race", "unsupported"});
  CHECK(verdict.status() == Status::unsupported);
  CHECK(exit_status(verdict.status()) == 2);
}

TEST_CASE("the smallest wrong result is shown before any missed budget") {
  CHECK(verdict_with({"", "budget", "race", "leak"}).failure()->shape.name == "3");
}

TEST_CASE("on a GPU, a launch that fails is the student's unless the code was built wrongly") {
  const auto running = ReplyEnd::Stage::running;
  CHECK(cuda_error(running, "cudaErrorInvalidConfiguration", "").kind == "bad-launch");
  CHECK_THROWS(cuda_error(running, "cudaErrorNoKernelImageForDevice", ""));
}

TEST_SUITE_END();
