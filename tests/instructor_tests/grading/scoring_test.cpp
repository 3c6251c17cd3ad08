#include "grading/scoring.hpp"

#include <cctype>
#include <random>

#include "fake_class.hpp"
#include "grading/progress_bar.hpp"

namespace {

// A letter to a case: passed, leaked, over-budget, not-computed, wrong, or - for not run.
// Capitals stand for later cases.
instructor::Record record_with(const std::string& status, const std::string& letters) {
  const std::map<char, std::string> outcomes = {{'p', "passed"},      {'l', "leaked"},
                                                {'o', "over-budget"}, {'n', "not-computed"},
                                                {'w', "wrong"},       {'-', "not-run"}};
  instructor::Record record{.status = support::status_named(status).value()};
  for (const char letter : letters) {
    record.cases.push_back({std::to_string(record.cases.size()), outcomes.at(std::tolower(letter)),
                            std::isupper(letter) != 0});
  }
  return record;
}

std::optional<double> points_for(const std::string& status, const std::string& letters,
                                 instructor::PartialCredit credit = {0.6, 0.4},
                                 const std::string& starter = "wwww") {
  return instructor::mark_of(record_with(status, letters), {.points = 10, .partial_credit = credit},
                             record_with("not-started", starter))
      .points;
}

}  // namespace

TEST_SUITE("scoring") {
  TEST_CASE("by default it is all or nothing") {
    CHECK(points_for("passed", "pppp", {}) == 10);
    CHECK(points_for("failed", "pppo", {}) == 0);
  }

  TEST_CASE("partial credit is the larger share") {
    CHECK(points_for("failed", "pppo") == 6);
    CHECK(points_for("failed", "ppwo") == 2);
    CHECK(points_for("failed", "pw--") == 1);
    CHECK(points_for("failed", "ppo-") == 2);
    CHECK(points_for("failed", "pppo", {0.1, 0.8}) == 6);
    CHECK(points_for("failed", "ppw", {0, 1}, "www") == 6.66);
  }

  TEST_CASE("a later case that fails costs as much as a leak, which would hide it") {
    CHECK(points_for("failed", "ppppPPW") == 6);
    CHECK(points_for("failed", "ppppPPW", {0.6, 0.4}, "pppo") == 6);
    CHECK(points_for("failed", "ppppPPW", {0.6, 0.4}, "ppppW") == 0);
    CHECK(points_for("failed", "ppppN") == 0);
    CHECK(points_for("failed", "ppppPPW", {0, 1}) == 7.5);
    CHECK(points_for("failed", "pppo", {0, 1}) == 7.5);
  }

  TEST_CASE("a leak is one mistake, and no worse than a missed budget") {
    CHECK(points_for("failed", "llll") == 6);
    CHECK(points_for("failed", "lllo") == 6);
    CHECK(points_for("failed", "llll", {0, 1}) == 7.5);
    CHECK(points_for("failed", "lllw") == 2);
    CHECK(points_for("failed", "llll", {0.6, 0.4}, "pppo") == 6);
    CHECK(points_for("failed", "llll", {0.6, 0.4}, "llll") == 0);
    CHECK(points_for("failed", "llln") == 0);
  }

  TEST_CASE(
      "whatever the shares, a leak ranks over a missed budget, and that over a wrong result") {
    std::mt19937 random(2);
    const auto letters = [&](std::string_view choice, char worst) {
      std::string text(5, ' ');
      for (char& letter : text) letter = choice.at(random() % choice.size());
      return text + worst;
    };
    for (int round = 0; round < 500; ++round) {
      const instructor::PartialCredit credit{random() % 5 / 4.0, random() % 5 / 4.0};
      const std::string starter = letters("pw", 'w');
      const std::string leaking = letters("pl", 'l');
      const std::string slow = letters("plo", 'o');
      const std::string wrong = letters("pppplow", 'w');
      INFO(starter, " ", leaking, " ", slow, " ", wrong);
      CHECK(points_for("failed", leaking, credit, starter) >=
            points_for("failed", slow, credit, starter));
      CHECK(points_for("failed", slow, credit, starter) >=
            points_for("failed", wrong, credit, starter));
    }
  }

  TEST_CASE("some answers earn no partial credit") {
    CHECK(points_for("not-started", "pppw") == 0);
    CHECK(points_for("compile-error", "") == 0);
    CHECK(points_for("failed", "pppn") == 0);
    CHECK(points_for("failed", "") == 0);
  }

  TEST_CASE("what the starter achieves earns nothing") {
    CHECK(points_for("failed", "ppww", {0.6, 0.4}, "ppww") == 0);
    CHECK(points_for("failed", "pppw", {0.6, 0.4}, "ppww") == 2);
    CHECK(points_for("failed", "pppo", {0.6, 0.4}, "pppo") == 0);
    CHECK(points_for("failed", "wppp", {0, 1}, "pppw") == 5);
  }

  TEST_CASE("what the student cannot help is flagged, and is no zero") {
    CHECK(!points_for("unsupported", "pw--"));
    CHECK(!points_for("fault", ""));
    CHECK(!instructor::parse_record(
        R"({"status": "of the future", "feedback": "", "cases": [], "findings": []})"));
    CHECK(instructor::parse_record(
        R"({"status": "failed", "feedback": "", "cases": [], "findings": []})"));
    instructor::Answer answer;
    CHECK(instructor::mark_without_file(answer).points == 0);
    answer.state = instructor::Answer::State::undecided;
    CHECK(!instructor::mark_without_file(answer).points);
  }

  TEST_CASE("mending a case never costs points, and a wrong answer never gets them all") {
    std::mt19937 random(1);
    const auto letters = [&] {
      std::string text(5, ' ');
      for (char& letter : text) letter = std::string_view("ppplow-").at(random() % 7);
      return text;
    };
    for (int round = 0; round < 500; ++round) {
      const instructor::PartialCredit credit{random() % 5 / 4.0, random() % 5 / 4.0};
      const std::string starter = letters();
      const std::string before = letters() + 'w';
      std::string after = before;
      after[random() % 5] = 'p';
      INFO(starter, " ", before, " ", after);
      CHECK(points_for("failed", before, credit, starter) <=
            points_for("failed", after, credit, starter));
      CHECK(points_for("failed", after, credit, starter) < 10);
    }
  }

  TEST_CASE("the progress bar gives the count and the time left") {
    CHECK(instructor::progress_text("Grading", 150, 600, 240) ==
          "Grading [#####               ] 150 of 600, about 12 min left");
    CHECK(instructor::progress_text("Grading", 0, 4, 0) == "Grading [                    ] 0 of 4");
    CHECK_SAYS(instructor::progress_text("Grading", 4, 5, 12), "about 5 s left");
    CHECK_SAYS(instructor::progress_text("Grading", 10, 110, 600), "about 1 h 40 min left");
  }
}
