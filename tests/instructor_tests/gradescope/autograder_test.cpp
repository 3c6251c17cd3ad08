// Runs the unpacked zip. This build's programs stand in for those that setup.sh would build.
#include <fmt/format.h>
#include <unistd.h>

#include "instructor_tests/gradescope/unpacked.hpp"
#include "support/text.hpp"

namespace instructor::unpacked {
namespace {

/// Root needs a checkout and a TMPDIR that other users can reach; anybody else needs the sandbox.
void skip_unless_answers_can_be_confined() {
  bool is_possible = true;
  if (geteuid() != 0) {
    is_possible =
        process::run_captured({{"sh", "-c", "bwrap --unshare-all --ro-bind / / true"}}).status == 0;
  }
  for (const fs::path& start :
       {fs::path(BUILD_FOLDER), fs::path(SOURCE_FOLDER), fs::absolute(fs::temp_directory_path())}) {
    for (fs::path folder = start; geteuid() == 0 && folder != "/"; folder = folder.parent_path()) {
      is_possible =
          is_possible && (status(folder).permissions() & fs::perms::others_exec) != fs::perms::none;
    }
  }
  if (is_possible) return;
  fmt::print("Answers cannot be run as another user here, nor in the sandbox.\n");
  std::exit(77);
}

void link_to_this_build(const Autograder& autograder) {
  skip_unless_answers_can_be_confined();
  fs::create_symlink(program, autograder.source / "autograder");
}

/// Right, if `first` lets it be.
std::string adding_after(const std::string& first) {
  return fmt::format(R"(#include <cstdio>
#include <unistd.h>
__global__ void add(const float* a, const float* b, float* c, int n) {{
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < n) c[index] = a[index] + b[index];
}}
void vector_add(const float* a, const float* b, float* c, int n) {{
  {}
  add<<<(n + 255) / 256, 256>>>(a, b, c, n);
}})",
                     first);
}

nlohmann::json graded(const Autograder& autograder, const std::string& code) {
  autograder.submit("Vector_Add (1).cu", code);
  require_success({autograder.root.path("run_autograder")});
  return autograder.results();
}

}  // namespace

TEST_SUITE("autograder") {
  TEST_CASE("it grades, keeps its secrets, and holds an extra case back") {
    const Autograder autograder(
        "seed: 987654321\nexercises:\n  - {name: vector_add, points: 7.5, extra_cases: [7771]}\n");
    CHECK(status(autograder.root.path("a.zip")).permissions() ==
          (fs::perms::owner_read | fs::perms::owner_write));
    link_to_this_build(autograder);
    require_success({program, "gradescope", "--step", "prepare", "--source", autograder.source});
    const std::string settings = autograder.source / "assignment.json";
    const std::string metadata = autograder.root.path("submission_metadata.json");
    support::write_file(metadata, "{}");

    nlohmann::json results = graded(
        autograder,
        adding_after(fmt::format(
            R"(if (fopen("{}", "r") || fopen("{}", "r") || fopen("{}", "a") || !getuid()) return;)",
            settings, metadata, autograder.root.path("results/results.json").string())));
    CHECK_MESSAGE(results["score"] == 7.5, results.dump());
    CHECK(results["tests"].size() == 1);
    CHECK(results["output"] == "");

    results = graded(autograder, fmt::format("#include \"{}\"\n", settings));
    CHECK(results["tests"][0]["extra_data"]["status"] == "compile-error");
    CHECK_FALSE(support::contains(results.dump(), "987654321"));

    results = graded(autograder, adding_after("if (n == 7771) return;"));
    CHECK(results["tests"][0]["score"] == 0);
    CHECK_FALSE(support::contains(results["tests"][0].dump(), "7771"));
    CHECK(results["tests"][1]["visibility"] == "after_published");
    CHECK(results["output"].get<std::string>().starts_with("Total: 0 of 7.5 points."));
    CHECK(support::contains(results["tests"][1].dump(), "7771"));
  }

  TEST_CASE("a mark is in the result while the next answer is still being graded") {
    const Autograder autograder("exercises: [vector_add, vector_add_roundtrip]\n");
    link_to_this_build(autograder);
    autograder.submit("vector_add.cu", adding_after(""));
    autograder.submit(
        "vector_add_roundtrip.cu",
        support::replaced(adding_after("sleep(3600);"), "vector_add", "vector_add_roundtrip"));
    process::run_captured({{"bash", "-c", R"(cd "$0"; ./run_autograder >log &
        until grep -qs 'vector_add: ' log || ! jobs -r | grep -q .; do sleep 0.02; done
        kill -KILL %1; wait)",
                            autograder.root.path()}});
    CHECK(autograder.results()["tests"][0]["status"] == "passed");
    CHECK(autograder.results()["tests"][1]["extra_data"]["status"] == "cut-short");
  }  // namespace instructor::unpacked

  TEST_CASE("when it is killed or out of time, the result says what was not graded") {
    const Autograder autograder("exercises: [vector_add, saxpy_grid_stride]\n");
    link_to_this_build(autograder);
    autograder.submit("vector_add.cu", adding_after("sleep(3600);"));
    const auto check_result = [&](const std::string& status) {
      const nlohmann::json results = autograder.results();
      CHECK(results["output"].get<std::string>().starts_with("NOT GRADED: vector_add."));
      CHECK(results["tests"][0]["extra_data"]["status"] == status);
      CHECK(results["tests"][1]["extra_data"]["status"] == "missing");
      fs::remove_all(autograder.root.path("results"));
    };
    for (const char* signal : {"TERM", "KILL"}) {
      // The missing file's zero is written just before the first answer is started.
      // A job's name, unlike its number, cannot come to mean another process.
      process::run_captured({{"bash", "-c", R"(cd "$0"; ./run_autograder &
          until grep -qs missing results/results.json || ! jobs -r | grep -q .; do sleep 0.02; done
          kill -$1 %1; wait)",
                              autograder.root.path(), signal}});
      check_result("cut-short");
    }

    const fs::path file = autograder.source / "assignment.json";
    nlohmann::json assignment = nlohmann::json::parse(support::read_needed_file(file));
    assignment["timeout_seconds"] = 1;
    support::write_file(file, assignment.dump());
    require_success({autograder.root.path("run_autograder")});
    check_result("out-of-time");
  }
}

}  // namespace instructor::unpacked
