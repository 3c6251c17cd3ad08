#include <doctest/doctest.h>

#include "sandbox.hpp"
#include "support/text.hpp"

using support::contains;

namespace {

std::string vector_add_doing(const std::string& body) {
  return "#include <cstdlib>\n"
         "void vector_add(const float* a, const float* b, float* c, int n) {\n" +
         body + "\n}\n";
}

// The broken vector_add must get a short message, and cost the other exercise nothing.
struct BesideASolvedExercise : Sandbox {
  void expect(const std::string& status, const std::string& words) const {
    solve("saxpy_grid_stride");
    const ShellResult result = shell("./workbook check --all --json");
    INFO(result.out, result.err);
    CHECK(result.status == 1);
    const nlohmann::json exercises = result.json().at("exercises");
    REQUIRE(exercises.size() == 2);
    CHECK(exercises[0].at("status") == status);
    CHECK(exercises[0].at("points") == 0);
    const auto text = exercises[0].at("text").get<std::string>();
    CHECK(contains(text, words));
    CHECK(support::split_lines(text).size() <= 16);
    CHECK(exercises[1].at("status") == "passed");
    CHECK(exercises[1].at("points") == exercises[1].at("max_points"));
    CHECK(solved() == "saxpy_grid_stride ");
    CHECK(cli::fs::is_empty(temp));
  }
};

}  // namespace

TEST_SUITE_BEGIN("broken");

TEST_CASE_FIXTURE(BesideASolvedExercise, "a syntax error") {
  write("vector_add.cu", vector_add_doing("int x = ;"));
  expect("compile-error", "vector_add.cu:3");
}

TEST_CASE_FIXTURE(BesideASolvedExercise, "a segfault") {
  write("vector_add.cu", vector_add_doing("*(volatile int*)nullptr = 1;"));
  expect("failed", "vector_add.cu:3");
}

TEST_CASE_FIXTURE(BesideASolvedExercise, "an endless loop") {
  write("vector_add.cu", vector_add_doing("for (volatile int go = 1; go;) {}"));
  expect("failed", "vector_add.cu:3");
}

TEST_CASE_FIXTURE(BesideASolvedExercise, "exit(0)") {
  write("vector_add.cu", vector_add_doing("exit(0);"));
  expect("failed", "exit");
}

TEST_CASE_FIXTURE(BesideASolvedExercise, "a changed signature") {
  write("vector_add.cu", "void vector_add(float* a, float* b, float* c) {}\n");
  expect("compile-error", "vector_add(const float*");
}

TEST_CASE_FIXTURE(BesideASolvedExercise, "a deleted starter") {
  expect("compile-error", "workbook reset vector_add");
}

TEST_SUITE_END();
TEST_SUITE_BEGIN("check");

TEST_CASE_FIXTURE(Sandbox, "with no command, the workbook moves on as exercises are solved") {
  solve("vector_add");
  const ShellResult first = shell("./workbook");
  CHECK(first.status == 0);
  CHECK(contains(first.out, "Checking vector_add.cu on the simulator"));
  CHECK(contains(first.out, "Your file: saxpy_grid_stride.cu"));

  const ShellResult second = shell("./workbook");
  CHECK(second.status == 1);
  CHECK(contains(second.out, "Checking saxpy_grid_stride.cu"));

  solve("saxpy_grid_stride");
  CHECK(contains(shell("./workbook").out, "Every exercise is solved"));
  write("vector_add.cu", vector_add_doing(""));
  CHECK(solved() == "saxpy_grid_stride ");
}

TEST_CASE_FIXTURE(Sandbox, "the solution, another file or a single case solves nothing") {
  solve("vector_add");
  write("copies/vector_add.cu", read("vector_add.cu"));
  const ShellResult solution = shell("./workbook check vector_add --solution");
  CHECK(solution.status == 0);
  CHECK(contains(solution.out, "solutions/01-vectors/vector_add.cu on the simulator"));

  const ShellResult copy = shell("cd copies && ../workbook check --file vector_add.cu --json");
  CHECK(copy.status == 0);
  const nlohmann::json graded = copy.json().at("exercises").at(0);
  CHECK(graded.at("file") == (path / "copies/vector_add.cu").string());

  const ShellResult one = shell("./workbook check vector_add --seed 7 --json --case " +
                                graded.at("cases").at(0).at("name").get<std::string>());
  CHECK(one.status == 0);
  CHECK(one.json().at("exercises").at(0).at("cases").size() == 1);
  CHECK(one.json().at("exercises").at(0).at("seed") == 7);
  CHECK(solved().empty());
}

TEST_CASE_FIXTURE(Sandbox, "a grader's fault is not a mark, and the other exercises go on") {
  solve("saxpy_grid_stride");
  write("graders/vector_add", "#!/bin/sh\necho 'out of disk' >&2\nexit 2\n");
  const ShellResult result = shell("./workbook check 01-vectors");
  CHECK(result.status == 2);
  CHECK(contains(result.out, "not checked    vector_add"));
  CHECK(contains(result.out, "passed         saxpy_grid_stride"));
  CHECK(contains(result.err, "out of disk"));
}

TEST_SUITE_END();
