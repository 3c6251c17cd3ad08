// The real timing program, on the simulator. No test looks at how long anything took there.
#include <doctest/doctest.h>

#include <cstdlib>
#include <map>

#include "bench/timing.hpp"
#include "bench/timing_program.hpp"
#include "support/files.hpp"
#include "support/temp_folder.hpp"
#include "support/text.hpp"

namespace {

using harness::BenchRecord;
using harness::Role;
using Variables = std::map<std::string, std::string>;

BenchRecord time_fixture(const std::string& function, Variables variables,
                         double asleep_seconds = 15) {
  const std::filesystem::path fixtures = SOURCE_FOLDER "/tests/bench_tests/fixtures";
  harness::Manifest manifest = harness::read_manifest(BUILD_FOLDER "/manifest.json", "vector_add");
  manifest.exercise.name = function;
  manifest.exercise.task = fixtures / "task.hpp";
  manifest.exercise.solution = fixtures / (function + "_solution.cu");

  variables.insert(
      {{"SIDE", "17"}, {"WORKBOOK_SIM_MEMORY_MB", "1"}, {"WORKBOOK_SIM_CHECKS", "basic"}});
  for (const auto& [name, value] : variables) setenv(name.c_str(), value.c_str(), 1);
  const BenchRecord record = harness::time_contenders(
      manifest, {fixtures / (function + ".cu"), "", {.asleep_seconds = asleep_seconds}});
  for (const auto& variable : variables) unsetenv(variable.first.c_str());
  return record;
}

/// Those who have times, of which each must have as many as the others.
std::vector<Role> timed_roles(const BenchRecord& record) {
  REQUIRE(record.sizes.size() == 1);
  std::vector<Role> roles;
  for (const harness::Samples& samples : record.sizes[0].samples) {
    CHECK(samples.seconds.size() >= 5);
    CHECK(samples.seconds.size() == record.sizes[0].samples[0].seconds.size());
    roles.push_back(samples.role);
  }
  return roles;
}

void check_rejected(const std::string& mistake, const char* says, double asleep_seconds = 15) {
  INFO(mistake);
  const BenchRecord record =
      time_fixture("transpose", {{"ANSWER_MISTAKE", mistake}}, asleep_seconds);
  CHECK(record.contenders.at(0).status == support::Status::failed);
  INFO(record.contenders.at(0).message);
  CHECK(support::contains(record.contenders.at(0).message, says));
  CHECK(record.contenders.at(1).status == support::Status::passed);
  CHECK(timed_roles(record) == std::vector{Role::solution, Role::copy});
}

}  // namespace

TEST_SUITE("timing") {
  TEST_CASE("a right answer is timed, at a size that fits, and a missing library is named") {
    // The simulator's race check would stop the program if it did not wait for the answer's stream.
    const BenchRecord record =
        time_fixture("transpose", {{"SIDE", "16381"}, {"WORKBOOK_SIM_CHECKS", ""}});
    CHECK(timed_roles(record) == std::vector{Role::answer, Role::solution, Role::copy});
    CHECK(record.job == "Transpose floats");
    CHECK(record.sizes[0].label == "127 x 127");
    CHECK(record.sizes[0].shrunk_from == "16381 x 16381");
    CHECK(record.sizes[0].samples[0].work == 2 * 127 * 127 * sizeof(float));
    CHECK(record.sizes[0].samples[0].unit == "bytes");
    CHECK(record.contenders.at(2).name == "cublasSgeam");
    CHECK(record.contenders.at(2).status == support::Status::unavailable);
    CHECK(support::contains(record.contenders.at(2).message, "libcublas-dev"));
  }

  TEST_CASE("a wrong answer gets no time, and the others keep theirs") {
    check_rejected("one short", "out[288] was not written");
    check_rejected("wrong value", "out[5] is 0, not ");
    check_rejected("overrun", "just outside `out`");
    check_rejected("changes input", "in[7] was changed");
    check_rejected("huge block", "cudaErrorInvalid");
  }

  TEST_CASE("being right once is not enough") {
    check_rejected("skips a call", "289 cells are wrong");
    check_rejected("remembers", "289 cells are wrong");
  }

  TEST_CASE("an answer that ends or stalls the program costs only its own time") {
    check_rejected("crash", "signal 9");
    check_rejected("exit", "exited with status 0");
    check_rejected("hang", "did not finish in time", 1);
    check_rejected("sabotage", "failed beside this answer");
  }

  TEST_CASE("a broken solution is not blamed on the answer") {
    const BenchRecord record = time_fixture("transpose", {{"SOLUTION_MISTAKE", "one short"}});
    CHECK(record.contenders.at(0).status == support::Status::passed);
    CHECK(record.contenders.at(1).status == support::Status::failed);
    CHECK(timed_roles(record) == std::vector{Role::answer, Role::copy});
  }

  TEST_CASE("a product must have single precision, and needs no solution beside it") {
    const BenchRecord single = time_fixture("multiply", {{"MULTIPLY", "1"}});
    CHECK(timed_roles(single) == std::vector{Role::answer});
    CHECK(single.sizes[0].samples[0].work == 2 * 17 * 17 * 17);
    CHECK(single.sizes[0].samples[0].unit == "flops");
    const BenchRecord tf32 =
        time_fixture("multiply", {{"MULTIPLY", "1"}, {"ANSWER_MISTAKE", "tf32"}});
    CHECK(tf32.contenders.at(0).status == support::Status::failed);
    CHECK(timed_roles(tf32).empty());
  }

  TEST_CASE("programs are told apart by what their headers hold, and not by where they lie") {
    const support::TempFolder folder;
    for (const char* name : {"one.cu", "other.cu"}) {
      support::write_file(folder.path(name), "#include \"job.cuh\"\n");
    }
    support::write_file(folder.path("job.cuh"), "#include \"deep.cuh\"\n");
    support::write_file(folder.path("deep.cuh"), "#include \"job.cuh\"\nint side = 1;\n");
    const std::string before = harness::text_with_includes(folder.path("one.cu"));
    CHECK(harness::text_with_includes(folder.path("other.cu")) == before);
    support::write_file(folder.path("deep.cuh"), "#include \"job.cuh\"\nint side = 2;\n");
    CHECK(harness::text_with_includes(folder.path("one.cu")) != before);
  }
}
