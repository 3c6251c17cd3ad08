#include "gradescope/results.hpp"

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "course/workspace.hpp"
#include "support/temp_folder.hpp"
#include "support/text.hpp"

namespace instructor {

TEST_SUITE("results") {
  TEST_CASE("what is flagged has no score, and is named at the top") {
    const support::Manifest manifest = cli::open_workspace().manifest;
    Assignment assignment{.visibility = "after_due_date"};
    for (std::size_t at = 0; at < 3; ++at)
      assignment.exercises.push_back({&manifest.exercises[at], 10});
    std::vector<ExerciseResult> results(3);
    results[0].mark.status = support::Status::failed;
    results[0].mark.points = 2.5;
    results[0].feedback = "<b>\x1B\xFF";
    results[1].mark.status = support::Status::missing;
    results[1].mark.points = 0;

    const auto document = nlohmann::json::parse(results_json(assignment, results, {"A note."}));
    const auto& tests = document["tests"];
    CHECK(document["score"] == 2.5);
    CHECK(tests[0]["output"].get<std::string>().ends_with("<b>[U+001B]\uFFFD"));
    CHECK(tests[0]["output_format"] == "text");
    CHECK(tests[0]["visibility"] == "after_due_date");
    CHECK(tests[1]["score"] == 0);
    CHECK_FALSE(tests[2].contains("score"));
    CHECK(tests[2]["name"] == manifest.exercises[2].name + ": NOT GRADED");
    const std::string output = document["output"];
    CHECK(output.starts_with("NOT GRADED: " + manifest.exercises[2].name + '.'));
    CHECK(support::contains(output, "A note."));
  }

  TEST_CASE("extra cases are held back unless they may be shown with the score") {
    const auto holds_back = [](const char* score, const char* extra) {
      return Assignment{.visibility = score, .extra_visibility = extra}.holds_back_extra_cases();
    };
    CHECK(holds_back("visible", "after_due_date"));
    CHECK(holds_back("after_published", "after_due_date"));
    CHECK(holds_back("after_due_date", "hidden"));
    CHECK_FALSE(holds_back("after_published", "after_published"));
    CHECK_FALSE(holds_back("after_published", "visible"));
  }

  TEST_CASE("every setting reaches the autograder") {
    const support::Manifest manifest = cli::open_workspace().manifest;
    const ExerciseSettings settings = {
        &manifest.exercises[1], 7.5, {0.5, 0.25}, {0xFFFF'FFFF'FFFF'FFFF, {"777"}, 600}};
    const support::TempFolder folder;
    support::write_file(folder.path("a"), assignment_json({{settings}, "hidden", "visible", 90}));
    const Assignment read = read_assignment(folder.path("a"), manifest);
    const ExerciseSettings& got = read.exercises.at(0);
    CHECK(got.exercise == settings.exercise);
    CHECK(got.points == 7.5);
    CHECK((got.partial_credit.over_budget == 0.5 && got.partial_credit.cases == 0.25));
    CHECK(got.conditions.seed == settings.conditions.seed);
    CHECK(got.conditions.extra_cases == settings.conditions.extra_cases);
    CHECK(got.conditions.memory_mb == 600);
    CHECK((read.visibility == "hidden" && read.extra_visibility == "visible"));
    CHECK(read.timeout_seconds == 90);
  }
}

}  // namespace instructor
