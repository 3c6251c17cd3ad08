// `./workbook bench` as a student runs it, with any GPU hidden.
#include <doctest/doctest.h>

#include "bench/bench_result.hpp"
#include "bench/run_bench.hpp"
#include "cli/sandbox.hpp"
#include "grader/wrong_answer.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace {

struct WithoutGpu : Sandbox {
  WithoutGpu() { environment["CUDA_VISIBLE_DEVICES"] = "-1"; }
};

/// Right, but neighbouring threads are 32 bytes apart. Without `guard` it overruns.
std::string strided_add(const std::string& guard) {
  return "__global__ void add(const float* a, const float* b, float* c, int n) {\n"
         "  const int first = (blockIdx.x * blockDim.x + threadIdx.x) * 8;\n"
         "  for (int i = first; i < first + 8" +
         guard +
         "; ++i) c[i] = a[i] + b[i];\n}\n"
         "void vector_add(const float* a, const float* b, float* c, int n) {\n"
         "  add<<<n / 2048 + 1, 256>>>(a, b, c, n);\n}\n";
}

}  // namespace

TEST_SUITE("command") {
  TEST_CASE("without a GPU there are counts, and neither times nor progress") {
    const WithoutGpu box;
    box.write("vector_add.cu", strided_add(" && i < n"));
    box.write("results/bench.json", "an earlier run's times");
    const ShellResult shown = box.shell("./workbook bench vector_add --out results");
    CHECK(shown.status == 0);
    CHECK(shown.out.starts_with("This machine has no NVIDIA GPU"));
    CHECK(support::contains(shown.out, "global load sectors"));
    CHECK_FALSE(support::contains(shown.out, "GB/s"));
    CHECK(box.read("results/bench.json") == "an earlier run's times");
    CHECK_FALSE(cli::fs::exists(box.path / "results/bench.svg"));
    CHECK(box.solved().empty());

    const nlohmann::json json = box.shell("./workbook bench --file vector_add.cu --json").json();
    CHECK(json == nlohmann::json::parse(box.read("results/counts.json")));
    CHECK(json["gpu"].is_null());
    const nlohmann::json& result = json["exercises"][0];
    CHECK(result["not_timed"] == "no-gpu");
    CHECK(result["sizes"].empty());
    const int n = std::stoi(result["counted_case"].get<std::string>());
    CHECK(result["contenders"][0]["counts"]["global_store_sectors"] == n);
    CHECK(result["contenders"][1]["counts"]["global_store_sectors"] == (n + 7) / 8);

    box.write("vector_add.cu", strided_add(""));
    const ShellResult wrong = box.shell("./workbook bench");
    CHECK(wrong.status == 1);
    CHECK_FALSE(support::contains(wrong.out, "saxpy"));
    CHECK(support::contains(wrong.out, "vector_add.cu:3: out-of-bounds read"));
    CHECK(support::contains(wrong.out, std::to_string((n + 7) / 8) + '\n'));
  }

  TEST_CASE("a patch stands for the solution that it makes") {
    const WithoutGpu box;
    box.write("narrow.patch",
              "Step: Half a warp to a block.\n@@\n-constexpr int block_size = 256;\n+constexpr int "
              "block_size = 16;\n");
    const nlohmann::json contenders =
        box.shell("./workbook bench vector_add --file narrow.patch --json")
            .json()["exercises"][0]["contenders"];
    const int whole_warps = contenders[1]["counts"]["global_store_requests"];
    CHECK(contenders[0]["counts"]["global_store_requests"] >= 2 * whole_warps - 1);
    CHECK(support::contains(box.shell("./workbook bench vector_add --steps").err, "steps/"));
  }

  TEST_CASE("every step that is a patch fits its solution") {
    const support::Manifest manifest = support::read_manifest(BUILD_FOLDER "/manifest.json");
    for (const support::Exercise& exercise : manifest.exercises) {
      for (const cli::fs::path& step : cli::steps_of(exercise)) {
        INFO(step);
        const std::string solution = support::read_needed_file(exercise.solution);
        if (step.extension() == ".patch")
          CHECK(harness::apply_hunks(harness::parse_hunks(support::read_needed_file(step)),
                                     solution) != solution);
      }
    }
  }

  TEST_CASE("times are written as JSON and as a chart, even if another exercise has a fault") {
    const WithoutGpu box;
    const harness::BenchRecord record = {
        {{harness::Role::answer, "vector_add.cu"}},
        harness::Card{"Some card", 1 << 30, "sm_75", "synchronize"},
        "Add floats",
        {{"2^20", "", {{harness::Role::answer, 3e6, "bytes", {1e-5}}}}},
        ""};
    box.write("record.json", harness::bench_json(box.manifest.exercises[0], record));
    box.write("graders/vector_add", "#!/bin/sh\ncat record.json\n");
    box.write("graders/saxpy_grid_stride", "#!/bin/sh\necho 'the card fell out' >&2; exit 2\n");
    const ShellResult result = box.shell("./workbook bench 01");
    CHECK(result.status == 2);
    CHECK(support::contains(result.err, "could not measure saxpy_grid_stride: the card fell out"));
    CHECK(support::contains(result.out, "includes a launch and a wait"));
    CHECK(result.out.ends_with("Wrote bench/bench.json and bench/bench.svg\n"));
    CHECK(nlohmann::json::parse(box.read("bench/bench.json"))["gpu"]["name"] == "Some card");
    CHECK(support::contains(box.read("bench/bench.svg"), ">300 GB/s<"));
  }

  TEST_CASE("a bad command line is refused before any work") {
    const WithoutGpu box;
    box.write("mine.cu", "");
    const auto refusal = [&](const std::string& arguments) {
      const ShellResult result = box.shell("./workbook bench " + arguments);
      CHECK(result.status == 2);
      CHECK(result.out.empty());
      return result.err;
    };
    CHECK(support::contains(refusal("vector_ad"), "vector_add"));
    CHECK(support::contains(refusal("--file mine.cu"), "bench EXERCISE --file mine.cu"));
    CHECK(support::contains(refusal("01 --file mine.cu"), "Name just that one"));
    CHECK(support::contains(refusal("vector_add --out mine.cu"), "cannot write mine.cu"));
  }
}
