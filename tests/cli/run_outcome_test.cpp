#include <doctest/doctest.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "run/counters_table.hpp"
#include "run/report_json.hpp"
#include "support/text.hpp"
#include "system/files.hpp"

using namespace cli;
using namespace support;

namespace {

sim::Report report_with(const std::vector<std::string>& kinds) {
  sim::Report report;
  for (const std::string& kind : kinds) report.findings.emplace_back().kind = kind;
  return report;
}

sim::Launch strided_copy() {
  sim::Launch launch;
  launch.kernel = "copy";
  launch.totals.global_load_requests = 2;
  launch.totals.global_load_sectors = 16;
  launch.lines = {{{fs::current_path() / "a.cu", 7}, launch.totals}};
  return launch;
}

}  // namespace

TEST_CASE("a run is well only with no finding and an exit status of 0") {
  CHECK(outcome_of({0, 0}, {}, "a.cu").exit() == Exit::ok);
  CHECK(outcome_of({2, 0}, {}, "a.cu").exit() == Exit::code_problem);
  CHECK(outcome_of({0, 0}, report_with({"race"}), "a.cu").exit() == Exit::code_problem);
  CHECK(outcome_of({86, 0}, report_with({"race", "unsupported"}), "a.cu").exit() ==
        Exit::tool_problem);
}

TEST_CASE("a death by signal has exactly one crash finding") {
  for (const sim::Report& report : {sim::Report{}, report_with({"crash"})}) {
    const RunOutcome outcome = outcome_of({128 + SIGKILL, SIGKILL}, report, "a.cu");
    REQUIRE(outcome.findings.size() == 1);
    CHECK(outcome.findings[0].kind == "crash");
    CHECK(outcome.findings[0].where.file == "a.cu");
  }
}

TEST_CASE("the report has every counter, by launch and by line, and survives bad UTF-8") {
  sim::Report report = report_with({"race"});
  report.findings[0].message = "caf\xe9";
  report.findings[0].other = {"/elsewhere/b.cuh", 3};
  report.launches = {strided_copy()};
  const auto document = nlohmann::json::parse(report_json(outcome_of({0, 0}, report, "a.cu")));
  CHECK(document.at("format") == 1);
  CHECK(document.at("findings").at(0).at("other").at("file") == "/elsewhere/b.cuh");
  const auto& launch = document.at("launches").at(0);
  for (const sim::CounterField& field : sim::counter_fields()) {
    CHECK(launch.at(std::string(field.name)) == report.launches[0].totals.*field.member);
  }
  CHECK(launch.at("lines").at(0).at("file") == "a.cu");
  CHECK(launch.at("lines").at(0).at("global_load_sectors") == 16);
}

TEST_CASE("the counters table gives the cost of a request, and folds repeated launches") {
  const std::string table = counters_table({strided_copy(), strided_copy(), {}}, true);
  CHECK(contains(table, "Launches 1 to 2, each: copy"));
  CHECK(contains(table, "Launch 3:"));
  CHECK(contains(table, "a.cu:7"));
  CHECK(contains(table, "8.0 each"));
  CHECK_FALSE(contains(table, "--optimized"));
  CHECK(contains(counters_table({strided_copy()}, false), "--optimized"));
}
