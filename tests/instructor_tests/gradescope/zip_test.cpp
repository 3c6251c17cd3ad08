#include "instructor_tests/gradescope/unpacked.hpp"
#include "support/text.hpp"

namespace instructor::unpacked {

TEST_SUITE("zip") {
  TEST_CASE("it has no answer and no student's name, and CMake finds all that it needs") {
    const Autograder autograder(
        "exercises: [vector_add]\n"
        "overrides:\n  - {student: zebedee, exercise: vector_add, points: 1, reason: ill}\n");
    std::vector<std::string> answers;
    for (const fs::path& file : fs::recursive_directory_iterator(autograder.source)) {
      const bool is_answer =
          file.extension() == ".patch" || file.filename() == "hints.md" ||
          (file.extension() == ".cu" && !support::contains(file.string(), "/harness/"));
      if (is_answer) answers.push_back(file.lexically_relative(autograder.source));
      CHECK_FALSE(support::contains(support::read_file(file).value_or(""), "zebedee"));
    }
    CHECK(answers == std::vector<std::string>{"workbook/starter/01-vectors/vector_add.cu"});
    CHECK((status(autograder.source / "setup.sh").permissions() & fs::perms::owner_exec) !=
          fs::perms::none);

    const cli::Workspace ours = cli::open_workspace();
    const fs::path compiler = ours.manifest.toolchain.host_compiler;
    require_success({ours.cmake, "-S", autograder.source / "workbook", "-B",
                     autograder.root.path("build"), "-DCMAKE_CXX_COMPILER=" + compiler.string(),
                     "-DCMAKE_PREFIX_PATH=" + compiler.parent_path().parent_path().string(),
                     "-DCUDAToolkit_NVCC_EXECUTABLE=" + ours.manifest.toolchain.nvcc});
  }

  TEST_CASE("with nothing built, there is still a result that says so") {
    const Autograder autograder("exercises: [vector_add]\n");
    CHECK(process::run_captured({{autograder.root.path("run_autograder")}}).status == 2);
    CHECK(autograder.results()["tests"][0]["name"] == "vector_add: NOT GRADED");
  }

  TEST_CASE("no zip is written over another file, or for a case that the solution cannot take") {
    const support::TempFolder folder;
    const std::string course = folder.path("course.yml");
    support::write_file(course,
                        "format: 1\nexercises:\n  - {name: vector_add, extra_cases: [13x7]}\n");
    process::Captured result = process::run_captured({{program, "gradescope", "--out", course}});
    CHECK(result.status == 2);
    CHECK(support::contains(result.out, "is no zip"));

    result = process::run_captured(
        {{program, "gradescope", "--out", folder.path("a.zip"), "--timeout", "2401"}});
    CHECK(result.status == 2);
    CHECK(support::contains(result.out, "after 2400 seconds at most"));

    result = process::run_captured(
        {{program, "gradescope", "--out", folder.path("a.zip"), "--course", course}});
    CHECK(result.status == 2);
    CHECK_MESSAGE(support::contains(result.out, "cannot take the extra case 13x7"), result.out);
    CHECK_MESSAGE(support::contains(result.out, "Write #, with a number"), result.out);
    CHECK_FALSE(exists(folder.path("a.zip")));
  }
}

}  // namespace instructor::unpacked
