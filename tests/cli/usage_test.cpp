#include <doctest/doctest.h>

#include "sandbox.hpp"
#include "support/text.hpp"

using support::contains;

TEST_SUITE_BEGIN("usage");

TEST_CASE_FIXTURE(Sandbox, "a bad command line exits with 2, says why, and prints no output") {
  write("answer.cu", "");
  const std::map<std::string, std::string> reasons = {
      {"chek", "Did you mean check?"},
      {"check vectr_add --json", "Did you mean vector_add?"},
      {"check vector_add --backend cpu", "--backend"},
      {"check vector_add --seed -1", "whole number"},
      {"check vector_add --all", "excludes"},
      {"check vector_add --solution --file answer.cu", "excludes"},
      {"check vector_add --file ''", "empty"},
      {"check vector_add --file nowhere.cu", "nowhere.cu does not exist"},
      {"check --file answer.cu", "which exercise"},
      {"check answer.cu", "--file answer.cu"},
      {"check --all --case 1", "one exercise"},
      {"hint vectors", "is a chapter"},
      {"hint vector_add 4", "only 3 hints"},
      {"run", "required"},
      {"run .", "is not a file"},
      {"run answer.cu --report answer.cu", "would overwrite"},
      {"run answer.cu --report no/folder.json", "cannot write"}};
  for (const auto& reason : reasons) {
    const ShellResult result = shell("./workbook " + reason.first);
    INFO(reason.first, ": ", result.err);
    CHECK(result.status == 2);
    CHECK(result.out.empty());
    CHECK(contains(result.err, reason.second));
  }
  CHECK(read("answer.cu").empty());
}

TEST_CASE_FIXTURE(Sandbox, "a case that does not exist gives no mark") {
  const ShellResult result = shell("./workbook check vector_add --solution --case nonesuch --json");
  CHECK(result.status == 2);
  CHECK(result.json().at("exercises").empty());
  CHECK(contains(result.err, "nonesuch"));
}

TEST_CASE_FIXTURE(Sandbox, "list gives the course as JSON and as text") {
  const nlohmann::json list = shell("./workbook list --json").json();
  CHECK(list.at("format") == 1);
  REQUIRE(list.at("exercises").size() == 2);
  const auto& first = list.at("exercises").at(0);
  CHECK(first.at("name") == "vector_add");
  CHECK(first.at("chapter") == "01-vectors");
  CHECK(first.at("title") == manifest.exercises[0].title);
  CHECK(first.at("points") == manifest.exercises[0].points);
  CHECK(contains(shell("./workbook list").out, "missing  vector_add"));
}

TEST_CASE_FIXTURE(Sandbox, "hints come one at a time, or by number") {
  const auto hint = [&](const std::string& words) { return shell("./workbook hint " + words).out; };
  const std::string first = hint("vector_add");
  CHECK(first.starts_with("Hint 1 of 3 for vector_add"));
  CHECK_FALSE(contains(first, "Hint 2"));
  CHECK(hint("vector_add 3").starts_with("Hint 3 of 3"));
  CHECK(hint("saxpy_grid_stride").starts_with("Hint 1 of 3"));
  CHECK(hint("").starts_with("Hint 2 of 3 for vector_add"));
  CHECK(hint("vector_add").starts_with("Hint 3 of 3"));
  const std::string all = hint("vector_add");
  CHECK((contains(all, "Hint 1 of 3") && contains(all, "Hint 3 of 3")));
}

TEST_CASE_FIXTURE(Sandbox, "damaged progress is reported beside the JSON, not in it") {
  write("progress.json", "{");
  const ShellResult result = shell("./workbook list --json");
  CHECK(result.status == 0);
  CHECK(result.json().at("exercises").size() == 2);
  CHECK(contains(result.err, "progress.json is damaged"));
}

TEST_SUITE_END();
