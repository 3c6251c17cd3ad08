// Profiles of answers, and their medals.
#include <doctest/doctest.h>

#include "cli/sandbox.hpp"
#include "course/medal.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace {

std::string adding_on(const std::string& blocks) {
  return R"(__global__ void add(const float* a, const float* b, float* c, int n) {
      for (int i = blockIdx.x * 256 + threadIdx.x; i < n; i += gridDim.x * 256) c[i] = a[i] + b[i];
    }
    void vector_add(const float* a, const float* b, float* c, int n) {
      add<<<)" +
         blocks + ", 256>>>(a, b, c, n);\n}\n";
}

}  // namespace

TEST_SUITE("exercise") {
  TEST_CASE("medals have limits, and an unknown time has none") {
    CHECK(cli::medal_for(0.5) == cli::Medal::gold);
    CHECK(cli::medal_for(1.16) == cli::Medal::silver);
    CHECK(cli::medal_for(2.5) == cli::Medal::bronze);
    CHECK(cli::medal_for(2.6) == cli::Medal::none);
    CHECK(cli::medal_for(0) == cli::Medal::none);
  }

  TEST_CASE("the table for handouts is that of today's model") {
    const Sandbox box;
    const std::string table =
        support::read_needed_file(SOURCE_FOLDER "/chapters/solution_times.tsv");
    const std::string start = "\nvector_add\t2^28\t";
    const double estimate = box.shell("./workbook profile vector_add --solution --json")
                                .json()["runs"][0]["microseconds"];
    CHECK_MESSAGE(std::stod(table.substr(table.find(start) + start.size())) ==
                      doctest::Approx(estimate).epsilon(0.03),
                  "build the target solution_times");
  }

  TEST_CASE("a slow answer keeps its points and is told why, and the best medal is kept") {
    const Sandbox box;
    const cli::fs::path starter = box.manifest.exercises[0].starter;
    const auto kept_medal = [&] {
      return box.shell("./workbook list --json").json()["exercises"][0]["medal"];
    };
    const auto checked = [&] {
      return box.shell("./workbook check vector_add --json").json()["exercises"][0];
    };

    box.write(starter, adding_on("(n + 255) / 256"));
    CHECK(checked()["medal"] == "gold");
    CHECK(kept_medal() == "gold");

    box.write(starter, adding_on("40"));
    const nlohmann::json slow = checked();
    CHECK(slow["points"] == 10);
    CHECK(slow.at("medal").is_null());
    CHECK(kept_medal() == "gold");
    const ShellResult profile = box.shell("./workbook profile vector_add");
    CHECK(profile.status == 0);
    for (const char* words : {"vector_add at 2^28", "too few blocks", "No medal", "Your attempt of",
                              "The solution takes"})
      CHECK_MESSAGE(support::contains(profile.out, words), words);

    box.write(starter, support::replaced(adding_on("40"), "a[i] + b[i]", "a[i]"));
    const ShellResult wrong = box.shell("./workbook profile vector_add");
    CHECK(wrong.status == 1);
    CHECK(support::contains(wrong.err, "only a right answer is profiled"));
  }
}
