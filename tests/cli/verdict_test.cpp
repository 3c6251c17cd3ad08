#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "check/record.hpp"
#include "check/verdicts_json.hpp"
#include "support/manifest.hpp"

using namespace cli;
using namespace support;

namespace {

Verdict verdict_of(const std::string& status, int exit_status) {
  static const Exercise exercise;
  return read_verdict(exercise, exit_status,
                      R"({"exercises":[{"status":")" + status + R"(","points":0,"text":"t"}]})",
                      "");
}

std::string digest_after(const std::string& before, const Verdict& verdict,
                         const GradeRequest& request = {}) {
  ExerciseProgress record{before, 0};
  apply_verdict(record, verdict, request, "now");
  return record.passed_digest;
}

}  // namespace

TEST_CASE("each status has its exit status") {
  CHECK(verdict_of("passed", 0).exit() == Exit::ok);
  CHECK(verdict_of("failed", 1).exit() == Exit::code_problem);
  CHECK(verdict_of("not-started", 1).exit() == Exit::code_problem);
  CHECK(verdict_of("compile-error", 1).exit() == Exit::code_problem);
  CHECK(verdict_of("unsupported", 2).status == support::Status::unsupported);
  CHECK(verdict_of("unsupported", 2).exit() == Exit::tool_problem);
}

TEST_CASE("a grader that dies or contradicts itself gives neither a pass nor a zero") {
  const Exercise exercise;
  const std::vector<Verdict> verdicts = {verdict_of("passed", 139), verdict_of("failed", 0),
                                         read_verdict(exercise, 0, "", ""),
                                         read_verdict(exercise, 77, "", "no GPU\n")};
  for (const Verdict& verdict : verdicts) CHECK(verdict.exit() == Exit::tool_problem);
  const auto document = nlohmann::json::parse(verdicts_json(verdicts));
  CHECK(document.at("exercises").empty());
  CHECK(document.at("errors").at(3).at("message") == "no GPU");
}

TEST_CASE("only a pass of every case on the simulator is recorded") {
  const Verdict passed = verdict_of("passed", 0);
  CHECK(digest_after("", passed) == "now");
  GradeRequest one_case;
  one_case.only_case = "1";
  CHECK(digest_after("", passed, one_case).empty());
  GradeRequest on_gpu;
  on_gpu.backend = "gpu";
  CHECK(digest_after("", passed, on_gpu).empty());
}

TEST_CASE("a failure undoes the pass of the same content, and a fault undoes nothing") {
  CHECK(digest_after("now", verdict_of("failed", 1)).empty());
  CHECK(digest_after("earlier", verdict_of("failed", 1)) == "earlier");
  CHECK(digest_after("now", verdict_of("unsupported", 2)) == "now");
}
