// What a handout and an autograder need, so that students are checked as they will be graded.
#include <algorithm>

#include "checkout.hpp"
#include "gradescope/zip.hpp"
#include "support/course_headers.hpp"

namespace {

struct GradedWork : Checkout {
  const std::string folder = "chapters/01-vectors/vector_add/";

  std::map<std::string, std::string> handout_with(const std::string& keys) const {
    write("course.yml", "format: 1\nexercises: vector_add\n" + keys);
    fs::remove_all(out);
    instructor::HandoutOptions options;
    options.course_file = root / "course.yml";
    REQUIRE(hand_out(options) == "");
    return snapshot(out);
  }

  const support::Exercise& exercise() const {
    return *std::ranges::find(workspace.manifest.exercises, "vector_add", &support::Exercise::name);
  }

  /// The name of the header that keeps this answer from being checked, or "".
  std::string obstacle_to(const std::string& answer) const {
    write("starter/01-vectors/vector_add.cu", answer);
    const auto changed = support::changed_header(exercise(), exercise().starter);
    return changed ? changed->file.filename() : "";
  }
};

}  // namespace

TEST_SUITE("graded_work") {
  TEST_CASE_FIXTURE(GradedWork, "the third hint is handed out only if the course file asks") {
    const std::string all = read(folder + "hints.md");
    CHECK(handout_with("").at(folder + "hints.md") + '\n' == all.substr(0, all.find("## Hint 3")));
    CHECK(handout_with("hints: 3").at(folder + "hints.md") == all);
    CHECK_FALSE(handout_with("hints: 0").contains(folder + "hints.md"));
  }

  TEST_CASE_FIXTURE(GradedWork, "so is the course's memory limit") {
    CHECK(
        support::contains(handout_with("memory_mb: 3000").at("chapters/01-vectors/CMakeLists.txt"),
                          " MEMORY_MB 3000)"));
  }

  TEST_CASE_FIXTURE(GradedWork, "the data that cases read goes with them, and no other file") {
    const std::vector<std::string> needed = {folder + "data/right/7.h", folder + "sizes.txt",
                                             folder + "case_12.csv", folder + "tables/a.csv",
                                             "chapters/01-vectors/shared.csv"};
    for (const std::string& file : needed) write(file, "data");
    write(folder + "exam.txt", "private");
    append(folder + "cases.cpp", R"(// Not "exam.txt".
      const char* names[] = {"/sizes.txt", "case_{}.csv", "tables/", "../shared.csv", "right", "hints.md"};)");
    const auto handout = handout_with("hints: 0");
    const auto zip = instructor::autograder_files(workspace, {.exercises = {{&exercise(), 10}}});
    for (const std::string& file : needed) {
      CHECK_MESSAGE(handout.contains(file), file);
      CHECK_MESSAGE(zip.contains("workbook/" + file), file);
    }
    for (const char* file : {"exam.txt", "add/right/", "hints.md"})
      CHECK_FALSE(handout.contains(folder + file));
    CHECK_FALSE(zip.contains("workbook/" + folder + "exam.txt"));
  }

  TEST_CASE_FIXTURE(GradedWork,
                    "a header is an obstacle if the answer would be graded without it") {
    const std::string include = "#include \"../../chapters/cuda_check.hpp\"\n";
    append("chapters/cuda_check.hpp", "// A note.\r\n");
    CHECK(obstacle_to(include) == "");
    write("starter/01-vectors/cuda_check.hpp", "#define MINE\n");
    CHECK(obstacle_to("#include \"cuda_check.hpp\"\n") == "cuda_check.hpp");
    write("chapters/mine.hpp", "\n");
    CHECK(obstacle_to("#include \"mine.hpp\"\n") == "mine.hpp");
    append("chapters/cuda_check.hpp", "#define MINE\n");
    CHECK(obstacle_to(include) == "cuda_check.hpp");
    CHECK(obstacle_to("") == "");
    append(folder + "task.hpp", "constexpr int mine = 1;\n");
    CHECK(obstacle_to("") == "task.hpp");

    // The instructor's own changes are the originals of a handout.
    write("chapters/headers.txt", handout_with("").at("chapters/headers.txt"));
    CHECK(obstacle_to(include) == "");

    write("starter/01-vectors/my.h", "\n");
    CHECK(obstacle_to("#include \"my.h\"\n") == "");
    std::filesystem::remove(exercise().solution);
    CHECK(obstacle_to("#include \"my.h\"\n") == "my.h");
  }
}
