// An instructor's own repository, through the real commands.
#include <nlohmann/json.hpp>

#include "checkout.hpp"
#include "process/process.hpp"

using support::contains;

namespace {

struct OwnCourse {
  OwnCourse() { REQUIRE(workbook({"new", "97-own/own_squares", "--in", "my course"}).succeeded()); }
  OwnCourse(const OwnCourse&) = delete;
  OwnCourse& operator=(const OwnCourse&) = delete;
  ~OwnCourse() {
    std::error_code ignored;
    fs::remove_all(fs::path(BUILD_FOLDER "/courses") / cli::digest(root.string() + '\n'), ignored);
  }

  process::Captured workbook(std::vector<std::string> words) const {
    words.insert(words.begin(), BUILD_FOLDER "/workbook");
    return process::run_captured(
        {words, {{"WORKBOOK_PROGRESS", parent.path("progress.json")}}, parent.path()});
  }
  process::Captured with_course(std::vector<std::string> words) const {
    words.insert(words.end(), {"--course", "my course/course.yml"});
    return workbook(words);
  }
  std::string read(const fs::path& file) const {
    return support::read_needed_file(parent.path() / file);
  }
  void write(const fs::path& file, const std::string& text) const {
    fs::create_directories((parent.path() / file).parent_path());
    support::write_file(parent.path() / file, text);
  }

  support::TempFolder parent;
  fs::path root = fs::canonical(parent.path()) / "my course";
  fs::path starter = root / "starter/97-own/own_squares.cu";
  fs::path solution = root / "solutions/97-own/own_squares.cu";
};

}  // namespace

TEST_SUITE_BEGIN("own_course");

TEST_CASE_FIXTURE(OwnCourse,
                  "a course outside the checkout is listed, checked, handed out and graded") {
  REQUIRE(workbook({"new", "02/own_rows", "--in", "my course"}).succeeded());
  CHECK_FALSE(fs::exists(SOURCE_FOLDER "/chapters/97-own"));
  CHECK_FALSE(contains(workbook({"list"}).out, "own_"));
  const std::string listed = with_course({"list"}).out;
  CHECK(listed.find("rgb_to_gray") < listed.find("own_rows"));
  CHECK(listed.find("own_rows") < listed.find("03-"));

  const std::string edited = read(starter) + "constexpr int more = 1;\n";
  write(starter, edited);
  CHECK(contains(with_course({"check", "own_squares"}).out, "own_squares: not started."));
  CHECK(with_course({"check", "own_squares", "--solution"}).succeeded());

  REQUIRE(with_course({"handout", "--out", "out", "--exercises", "97,02"}).succeeded());
  CHECK(read("out/starter/97-own/own_squares.cu") == edited);
  CHECK(contains(read("out/chapters/02-matrices/CMakeLists.txt"), "matrix_add "));
  CHECK(contains(read("out/chapters/02-matrices/CMakeLists.txt"), "own_rows "));
  CHECK_FALSE(fs::exists(parent.path("out/solutions")));
  REQUIRE(with_course({"gradescope", "--out", "a.zip", "--exercises", "97"}).succeeded());
  CHECK(contains(read("a.zip"), "workbook/chapters/97-own/own_squares/cases.cpp"));
  CHECK_FALSE(contains(read("a.zip"), "workbook/solutions"));
  if (support::program_on_path("doxygen") && fs::exists(BUILD_FOLDER "/workbook-book")) {
    CHECK(with_course({"docs", "--out", "book"}).succeeded());
    CHECK(contains(read("book/exercise-own_squares.html"), "starter/97-own/own_squares.cu"));
  }

  write("class/right/own_squares.cu", read(solution));
  write("class/wrong/own_squares.cu", support::replaced(read(solution), "index >= n", "index > n"));
  CHECK(with_course({"grade", "class", "--out", "marks", "--no-sandbox"}).succeeded());
  write("late/late/own_squares.cu", read(solution));
  CHECK(workbook({"grade", "late", "--out", "marks", "--no-sandbox"}).succeeded());
  CHECK(support::split_lines(read("marks/grades.csv")) ==
        std::vector<std::string>{"student,own_squares,total", "late,10,10", "right,10,10",
                                 "wrong,0,0"});
}

TEST_CASE_FIXTURE(OwnCourse, "a slip in an outside course is named, and breaks nothing else") {
  const fs::path declarations = root / "chapters/97-own/CMakeLists.txt";
  const std::string declared = read(declarations);
  write(declarations, "workbook_exercise(own_squares POINTS many)\n");
  CHECK(contains(with_course({"list"}).out, "Write: workbook_exercise(own_squares"));
  CHECK(workbook({"list"}).succeeded());

  fs::copy(root / "chapters/97-own/own_squares", root / "chapters/97-own/Vector_Add");
  write(declarations, declared + "workbook_exercise(Vector_Add TITLE \"Again\" POINTS 1)\n");
  CHECK(contains(with_course({"list"}).out, "two exercises have one name"));

  write(declarations, declared);
  write(root / "chapters/cuda_check.hpp", "// Mine.\n");
  CHECK(contains(with_course({"handout", "--out", "out"}).out, "has the place of another file"));

  write(root / "course.yml", "format: 1\nchapters: [chapters]\n");
  CHECK(contains(with_course({"list"}).out, "course.yml:2: there is no folder"));
}

TEST_SUITE_END();
