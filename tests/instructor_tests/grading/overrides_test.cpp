#include "fake_class.hpp"

namespace {

struct OverriddenClass : FakeClass {
  void give(const std::string& keys) const {
    write_course("exercises: first\noverrides: [{student: ann, exercise: first, reason: Read, " +
                 keys + "}]");
  }
  ShellResult grade_file(const std::string& answer) const {
    hand_in("ann", "first", answer);
    return grade("--course course.yml");
  }
  std::string file_id() const {
    return nlohmann::json::parse(read("out/grades.json"))["students"][0]["exercises"][0]["file_id"];
  }
};

}  // namespace

TEST_SUITE("overrides") {
  TEST_CASE_FIXTURE(OverriddenClass, "a better file gets its own mark, and a worse one a flag") {
    give("points: 3");
    grade_file("wrong a");
    CHECK(rows() == "ann,3,3\n");
    grade_file("wrong a\r\n");
    CHECK(rows() == "ann,3,3\n");
    CHECK_SAYS(grade_file("right a").out, "is for an earlier file, and the present one gets 10.");
    CHECK(rows() == "ann,10,10\n");
    CHECK(grade_file("junk a").status == 1);
    CHECK(rows() == "ann,,\n");
    grade_file("wrong a");
    CHECK(rows() == "ann,3,3\n");
  }

  TEST_CASE_FIXTURE(OverriddenClass,
                    "so it is after an override for no file, or for an undecided one") {
    give("points: 3");
    write("class/ann/notes.txt", "Ill.");
    SUBCASE("none") {}
    SUBCASE("two") {
      write("class/ann/a/first.cu", "wrong a\n");
      write("class/ann/b/first.cu", "wrong b\n");
    }
    for (int run = 0; run < 2; ++run) {
      grade("--course course.yml --layout folders");
      CHECK(rows() == "ann,3,3\n");
    }
    cli::fs::remove_all(path / "class");
    grade_file("right a");
    CHECK(rows() == "ann,10,10\n");
  }

  TEST_CASE_FIXTURE(OverriddenClass,
                    "one that comes together with a new file is flagged until it names one") {
    write_course("");
    grade_file("wrong a");
    give("points: 3");
    CHECK_SAYS(grade_file("right a").out, "came together with a new file");
    grade_file("right a");
    CHECK(rows() == "ann,,\n");
    give("points: 3, for_file: " + file_id());
    CHECK(grade_file("right a").status == 0);
    CHECK(rows() == "ann,3,3\n");
  }

  TEST_CASE_FIXTURE(OverriddenClass,
                    "a named file holds in a new folder, and a lowered mark is never silent") {
    give("points: 3");
    grade_file("wrong a");
    const std::string wrong = file_id();
    cli::fs::remove_all(path / "out");
    CHECK_SAYS(grade_file("right a").out, "lowers the mark of a file that gets 10");
    cli::fs::remove_all(path / "out");
    give("points: 3, for_file: " + wrong);
    grade_file("right a");
    CHECK(rows() == "ann,10,10\n");
  }

  TEST_CASE_FIXTURE(OverriddenClass, "new words do not move one to a new file") {
    give("points: 3");
    grade_file("wrong a");
    grade_file("right a");
    shell("sed -i 's/Read/Read twice/' course.yml");
    grade_file("right a");
    CHECK(rows() == "ann,10,10\n");
    CHECK_SAYS(grade("--remove ann").err, "is about 'ann'. Take that entry out");
  }

  TEST_CASE_FIXTURE(OverriddenClass, "a shard elsewhere does not move one to a new file") {
    give("points: 3");
    grade_file("wrong a");
    hand_in("ann", "first", "right a");
    shell("./workbook grade class --course course.yml --shard 1/1 --out part");
    CHECK(shell("./workbook merge part --out out").status == 0);
    CHECK(rows() == "ann,10,10\n");
  }
}
