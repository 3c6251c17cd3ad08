// released/ holds what version 0.1.0 wrote for the class and the course file beside it: `marks` by
// one run, and `shards` by two. Its pages have no style, and its cache is left out.
#include "fake_class.hpp"

namespace {

constexpr const char* released_rows = "ann,20,0,20\nbob,3,10,13\ncat,,,\ndan,20,0,20\neve,4,0,4\n";

struct ReleasedClass : FakeClass {
  ReleasedClass() {
    cli::fs::copy(SOURCE_FOLDER "/tests/instructor_tests/grading/released", path,
                  cli::fs::copy_options::recursive);
    cli::fs::rename(path / "marks", path / "out");
    REQUIRE(rows() == released_rows);
    write("late/fay/first.cu", "right f\n");
  }

  ShellResult grade_late(const std::string& flags = "--course course.yml") const {
    return shell("./workbook grade late --out out " + flags);
  }
};

}  // namespace

TEST_SUITE("released") {
  TEST_CASE_FIXTURE(ReleasedClass, "its marks take a late batch, and keep their class") {
    bool has_pages = true;
    SUBCASE("whole") {}
    SUBCASE("after the pages were sent away") { has_pages = false; }
    if (!has_pages) cli::fs::remove_all(path / "out/feedback");
    grade_late();
    CHECK(rows() == released_rows + std::string("fay,20,0,20\n"));
    CHECK_SAYS(read("out/feedback/ann.html"),
               has_pages ? "a &lt; b &amp;&amp; &quot;&amp;lt;" : "was not kept");
    CHECK(shell("find out -maxdepth 1 -perm /077").out.empty());
  }

  TEST_CASE_FIXTURE(ReleasedClass, "its overrides stay with their files") {
    grade("--course course.yml");
    CHECK(rows() == released_rows);
    write("late/bob/first.cu", "right b\n");
    grade_late();
    CHECK_SAYS(rows(), "\nbob,20,10,30\n");
  }

  TEST_CASE_FIXTURE(ReleasedClass, "what it did not keep is asked for, and costs no mark") {
    CHECK_SAYS(grade_late("").err, "was graded with a course file. Name it with --course");
    SUBCASE("another exercise") {
      grade_late("--course course.yml --exercises first,third");
      CHECK(rows().starts_with("ann,20,,\n"));
    }
    SUBCASE("its marks") {
      cli::fs::remove(path / "out/grades.json");
      CHECK_SAYS(grade_late().err, "out/grades.json is missing or damaged");
      CHECK(rows() == released_rows);
    }
  }

  TEST_CASE_FIXTURE(ReleasedClass, "its shards merge, and then take a late batch") {
    cli::fs::remove_all(path / "out");
    shell("./workbook merge shards --out out");
    CHECK(rows() == released_rows);
    grade_late();
    CHECK(rows() == released_rows + std::string("fay,20,0,20\n"));
  }
}
