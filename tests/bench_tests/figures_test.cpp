// From made-up samples, by way of a grader's JSON, to the table, the JSON and the chart.
#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "bench/bench_json.hpp"
#include "bench/bench_text.hpp"
#include "bench/chart.hpp"
#include "bench/run_bench.hpp"
#include "support/text.hpp"

namespace {

using doctest::Approx;
using harness::Role;

/// The answer moves 1,000 GB/s, the solution 2,000, the library 2,500 and the copy 4,000.
harness::BenchRecord made_up_record() {
  return {{{Role::answer, "mine.cu"}, {Role::solution, "theirs.cu"}, {Role::library, "lib<T>"}},
          harness::Card{"Card & Co", 8.0 * (1 << 30), "sm_86", "context-events"},
          "Move floats",
          {{"2^20",
            "",
            {{Role::answer, 2e9, "bytes", {0.0021, 0.9, 0.002, 0.0019, 0.001}},
             {Role::solution, 2e9, "bytes", {0.001}},
             {Role::library, 2e9, "bytes", {0.0008}},
             {Role::copy, 1e9, "bytes", {0.00025}}}}},
          ""};
}

cli::BenchResult through_grader(const std::string& name, const harness::BenchRecord& record) {
  support::Exercise exercise;
  exercise.name = name;
  return cli::read_bench_result(harness::bench_json(exercise, record)).value();
}

void take_out(harness::BenchRecord& record, int place, const char* status, const char* message) {
  record.contenders[place].status = support::status_named(status).value();
  record.contenders[place].message = message;
  std::erase_if(record.sizes[0].samples, [&](const harness::Samples& samples) {
    return samples.role == record.contenders[place].role;
  });
}

}  // namespace

TEST_SUITE("figures") {
  TEST_CASE("quartiles interpolate, and ignore an outlier") {
    const cli::Quartiles odd = cli::quartiles_of({4, 1000, 1, 3, 2});
    CHECK(odd.median == 3);
    CHECK(odd.spread() == Approx(2.0 / 3));
    const cli::Quartiles even = cli::quartiles_of({4, 1, 3, 2});
    CHECK(even.lower_quartile == 1.75);
    CHECK(even.median == 2.5);
    CHECK(even.upper_quartile == 3.25);
    CHECK(cli::quartiles_of({7}).spread() == 0);
  }

  TEST_CASE("a step has a row of its own, and the solution has one in all") {
    cli::BenchResult step = through_grader("move", made_up_record());
    step.step = "1_slow";
    const std::vector results = {step, through_grader("move", made_up_record())};
    const std::string text = cli::bench_text(results, "./workbook");
    CHECK(text.find("move, 1_slow") < text.find("move, answer"));
    CHECK(text.find("move, solution") == text.rfind("move, solution"));
    CHECK(nlohmann::json::parse(cli::bench_results_json(results))["exercises"][0]["step"] ==
          "1_slow");
  }

  TEST_CASE("the table gives the card, speeds and shares") {
    const cli::BenchResult result = through_grader("move", made_up_record());
    CHECK(result.exit() == cli::Exit::ok);
    CHECK(cli::bench_text({result}, "./workbook") == R"(Card & Co, 8 GiB, code for sm_86

Move floats: 2^20
                  median ms  spread     GB/s  of library  of copy
  move, answer       2.0000   10.0%     1000       0.400    0.250
  move, solution     1.0000    0.0%     2000       0.800    0.500
  lib<T>             0.8000    0.0%     2500       1.000    0.625
  device copy        0.2500    0.0%     4000       1.600    1.000

Spread is the width of the middle half of the times. A share above 1 is faster.
)");
  }

  TEST_CASE("the JSON has the samples and what follows from them") {
    const auto json = nlohmann::json::parse(cli::bench_results_json(
        {through_grader("move", made_up_record()), {.exercise = "other", .fault = "no nvcc"}}));
    CHECK(json["format"] == 1);
    CHECK(json["gpu"]["name"] == "Card & Co");
    const auto& answer = json["exercises"][0]["sizes"][0]["timings"][0];
    CHECK(answer["role"] == "answer");
    CHECK(answer["seconds"].size() == 5);
    CHECK(answer["median_seconds"] == 0.002);
    CHECK(answer["bytes_per_second"].get<double>() == Approx(1e12));
    CHECK(answer["share_of_library"].get<double>() == Approx(0.4));
    CHECK(answer["share_of_copy"].get<double>() == Approx(0.25));
    CHECK(json["exercises"][1]["not_timed"] == "fault");
    CHECK(json["exercises"][1]["message"] == "no nvcc");
  }

  TEST_CASE("exercises of one job share a panel, and each keeps the shares of its own run") {
    harness::BenchRecord later = made_up_record();
    later.sizes[0].samples[2].seconds = {0.001};
    harness::BenchRecord shrunk = made_up_record();
    shrunk.sizes[0].shrunk_from = "2^28";
    harness::BenchRecord unrelated = made_up_record();
    unrelated.job = "Sum floats";
    const std::vector<cli::Panel> panels =
        cli::panels_of({through_grader("naive", made_up_record()), through_grader("sum", unrelated),
                        through_grader("big", shrunk), through_grader("tiled", later)});
    REQUIRE(panels.size() == 3);
    REQUIRE(panels[0].rows.size() == 6);
    CHECK(panels[0].rows[3].label == "tiled, solution");
    CHECK(*panels[0].rows[1].figures->share_of_library == Approx(0.8));
    CHECK(*panels[0].rows[3].figures->share_of_library == Approx(1.0));
    CHECK(panels[0].rows[4].figures->seconds.median == Approx(0.0009));
    CHECK(panels[1].title == "Move floats: 2^20 (shrunk from 2^28 to fit in memory)");
  }

  TEST_CASE("who has no time has a reason, told once") {
    harness::BenchRecord record = made_up_record();
    take_out(record, 2, "unavailable", "Install it.");
    CHECK(through_grader("move", record).exit() == cli::Exit::ok);
    take_out(record, 0, "failed", "mine.cu: wrong result\n");
    const cli::BenchResult result = through_grader("move", record);
    CHECK(result.exit() == cli::Exit::code_problem);
    const std::string text = cli::bench_text({result, result}, "./workbook");
    CHECK(support::contains(text, "  move, answer    failed\n"));
    CHECK(support::contains(text, "  lib<T>          not installed\n"));
    CHECK_FALSE(support::contains(text, "of library"));
    CHECK(text.ends_with(
        "faster.\n\nmine.cu: wrong result\nLook closer: ./workbook check move --file mine.cu\n\n"
        "Install it.\n"));
    take_out(record, 1, "failed", "theirs.cu: wrong result\n");
    CHECK(through_grader("move", record).exit() == cli::Exit::tool_problem);
  }

  TEST_CASE("arithmetic is shown in FLOP/s") {
    harness::BenchRecord record = made_up_record();
    record.sizes[0].samples.pop_back();
    for (harness::Samples& samples : record.sizes[0].samples) samples.unit = "flops";
    const std::string text = cli::bench_text({through_grader("move", record)}, "./workbook");
    CHECK(support::contains(text, "TFLOP/s  of library\n"));
    CHECK(support::contains(text, "0.8000    0.0%     2.50       1.000\n"));
  }

  TEST_CASE("bars are in proportion, and only the timed have one") {
    harness::BenchRecord record = made_up_record();
    take_out(record, 1, "not-started", "");
    const std::vector<cli::BenchResult> results = {through_grader("move", record)};
    const std::string svg = cli::chart_svg(cli::panels_of(results), cli::card_of(results));
    std::vector<double> widths;
    for (const std::string& line : support::split_lines(svg)) {
      if (!line.starts_with("<rect x=")) continue;
      widths.push_back(std::stod(line.substr(line.find("width=\"") + 7)));
    }
    CHECK(widths == std::vector<double>{100, 250, 400});
    for (const char* text : {">Card &amp; Co, 8 GiB", ">lib&lt;T&gt;<", ">not started<",
                             ">1000 GB/s, 0.400 of library<"}) {
      CHECK_MESSAGE(support::contains(svg, text), std::string(text));
    }
  }

  TEST_CASE("half a result is no result") {
    CHECK_FALSE(cli::read_bench_result(""));
    CHECK_FALSE(cli::read_bench_result(R"({"gpu": null, "exercises": [{"name": "move"}]})"));
  }
}
