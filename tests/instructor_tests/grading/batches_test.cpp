#include "fake_class.hpp"

namespace {

/// ann and bob have been graded on `first` and `second`.
struct GradedClass : FakeClass {
  GradedClass() {
    hand_in("ann", "first", "right a");
    hand_in("ann", "second", "wrong a");
    hand_in("bob", "first", "wrong b");
    hand_in("bob", "second", "right b");
    REQUIRE(grade().status == 0);
  }

  ShellResult grade_batch(const std::string& words) const {
    return shell("./workbook grade --out out " + words);
  }
};

}  // namespace

TEST_SUITE("batches") {
  TEST_CASE_FIXTURE(GradedClass,
                    "a late batch joins the class, whose download is no longer needed") {
    cli::fs::remove_all(path / "class");
    take_graded();
    write("late/cat/first.cu", "right c\n");
    const ShellResult result = grade_batch("late");
    CHECK(result.status == 0);
    CHECK(rows() == "ann,10,0,10\nbob,0,10,10\ncat,10,0,10\n");
    CHECK(take_graded() == "right c; ");
    CHECK_SAYS(result.out, "2 students from earlier runs stay");
    CHECK_SAYS(read("out/feedback/bob.html"), "verdict on wrong b");

    cli::fs::remove_all(path / "out/.grading/cache");
    write_course("exercises: [{name: first, points: 4}]");
    CHECK(grade_batch("--course course.yml").status == 0);
    CHECK(rows() == "ann,4,4\nbob,0,0\ncat,4,4\n");
  }

  TEST_CASE_FIXTURE(GradedClass, "new work replaces the old, and no work replaces nothing") {
    write("late/ann/second.cu", "right at last\n");
    write("late/bob/first.cu", "right at last\n");
    write("late/bob/second.cu", "blank starter\n");
    CHECK_SAYS(grade_batch("late").out, "the earlier work counts: ann, first; bob, second.");
    CHECK(rows() == "ann,10,10,20\nbob,10,10,20\n");

    write("later/ann/first.cu", "wrong after all\n");
    CHECK_SAYS(grade_batch("later").out, "Lower than in the last run: ann, first from 10 to 0.");
    CHECK(rows() == "ann,0,10,10\nbob,10,10,20\n");
  }

  TEST_CASE_FIXTURE(GradedClass, "the first download, graded again, does not undo a late batch") {
    write("late/bob/first.cu", "right at last\n");
    grade_batch("late");
    shell("cp -r class again");
    for (const char* download : {"class", "again"}) {
      CHECK_SAYS(grade_batch(download).out, "the later ones count: bob, first.");
      CHECK(rows() == "ann,10,0,10\nbob,10,10,20\n");
    }
    write("late/bob/first.cu", "wrong b\n");
    grade_batch("late");
    CHECK(rows() == "ann,10,0,10\nbob,0,10,10\n");
  }

  TEST_CASE_FIXTURE(FakeClass, "an LMS's latest attempt counts, in whatever order batches come") {
    std::array<std::string, 2> names;
    SUBCASE("Canvas") { names = {"ann_12_102_first.cu", "ann_LATE_12_302_first-1.cu"}; }
    SUBCASE("Brightspace") {
      names = {"51-77 - Ann - Oct 1, 2026 905 AM/first.cu",
               "51-77 - Ann - Oct 2, 2026 1105 PM/first.cu"};
    }
    write("class/" + names[1], "right a\n");
    write("earlier/" + names[0], "wrong a\n");
    grade();
    CHECK_SAYS(shell("./workbook grade earlier --out out").out, "the later ones count");
    CHECK(rows().ends_with(",10,10\n"));
  }

  TEST_CASE_FIXTURE(FakeClass, "rows that were named after attempts give way to their student's") {
    write("class/51-77 - Ann - Oct 1, 2026 905 AM/first.cu", "wrong a\n");
    write("class/51-77 - Ann - Oct 2, 2026 905 AM/first.cu", "right a\n");
    grade("--layout folders");
    grade();
    CHECK(rows() == "Ann_51,10,10\n");
  }

  TEST_CASE_FIXTURE(FakeClass, "a late Blackboard file with no receipt finds its student") {
    write("class/Lab 1_j_doe_attempt_2026-10-01-21-05-11_first.cu", "wrong a\n");
    write("class/Lab 1_doe_attempt_2026-10-01-21-06-11_first.cu", "wrong b\n");
    grade();
    write("late/Lab 1_j_doe_attempt_2026-10-03-21-05-11_first.cu", "right a\n");
    shell("./workbook grade late --out out");
    CHECK(rows() == "doe,0,0\nj_doe,10,10\n");
  }

  TEST_CASE_FIXTURE(FakeClass, "a student who works ahead and hands in first sets no maximum") {
    write("class/cat/first.cu", "right c\n");
    write("class/cat/second.cu", "right c\n");
    shell("./workbook grade class --out out");
    for (const std::string student : {"ann", "bob"})
      write("late/" + student + "/first.cu", "right\n");
    shell("./workbook grade late --out out");
    CHECK(rows() == "ann,10,10\nbob,10,10\ncat,10,10\n");
  }

  TEST_CASE_FIXTURE(GradedClass, "--exercises is remembered beside a course file") {
    write_course("exercises: [first, second]");
    grade_batch("--course course.yml --exercises first");
    grade_batch("");
    CHECK(rows() == "ann,10,10\nbob,0,0\n");
  }

  TEST_CASE_FIXTURE(GradedClass, "may_lower takes `all`, or students of the class") {
    for (const std::string who : {"all", "bob", "[ann, bob]"}) {
      write_course("canvas: {may_lower: " + who + "}");
      CHECK_MESSAGE(grade_batch("--course course.yml").status == 0, who);
    }
    write_course("canvas: {may_lower: [bobb]}");
    CHECK_SAYS(grade_batch("--course course.yml").err, "the class has no student 'bobb'");
  }

  TEST_CASE_FIXTURE(GradedClass, "a student leaves only by --remove") {
    cli::fs::remove_all(path / "class/bob");
    grade();
    CHECK(rows() == "ann,10,0,10\nbob,0,10,10\n");
    CHECK_SAYS(grade_batch("--remove bobb").err,
               "--remove: the class has no student 'bobb'. Did you mean 'bob'?");
    CHECK(grade_batch("--remove bob").status == 0);
    CHECK(grade().status == 0);
    CHECK(rows() == "ann,10,0,10\n");
    CHECK(!cli::fs::exists(path / "out/feedback/bob.html"));
    CHECK_SAYS(shell("./workbook grade --out elsewhere").err, "holds no class yet");
  }

  TEST_CASE_FIXTURE(GradedClass, "a late batch is marked by the class's course file") {
    write_course(
        "exercises: [{name: first, points: 30}]\n"
        "overrides: [{student: bob, exercise: first, points: 12, reason: Close}]");
    grade("--course course.yml");
    write("late/cat/first.cu", "right c\n");
    CHECK_SAYS(grade_batch("late").out, "The course file is course.yml, as before.");
    CHECK(rows() == "ann,30,30\nbob,12,12\ncat,30,30\n");
    cli::fs::remove(path / "course.yml");
    CHECK_SAYS(grade_batch("late").err, "Name it with --course");
  }

  TEST_CASE_FIXTURE(FakeClass, "a student keeps Canvas's ID through a mailed file and a new name") {
    write("class/ada_101_9001_first.cu", "wrong a\n");
    write("class/bob_102_9002_first.cu", "wrong b\n");
    grade();
    write("mail/ada_101/first.cu", "right a\n");
    shell("./workbook grade mail --out out");
    write("again/robert_LATE_102_9003_first.cu", "right b\n");
    shell("./workbook grade again --out out");
    CHECK(rows() == "ada_101,10,10\nbob_102,10,10\n");
    CHECK(read("out/canvas.csv").ends_with("\nada,101,,,,10\nrobert,102,,,,10\n"));
  }

  TEST_CASE_FIXTURE(GradedClass, "shards of a late batch keep the class, wherever they ran") {
    write("late/bob/first.cu", "right at last\n");
    write("late/cat/first.cu", "right c\n");
    std::string folder = "out";
    SUBCASE("in its folder") {}
    SUBCASE("in another") { folder = "part"; }
    for (const std::string shard : {"1/2", "2/2"}) {
      REQUIRE(shell("./workbook grade late --exercises first,second --shard " + shard + " --out " +
                    folder)
                  .status == 0);
    }
    CHECK(shell("./workbook merge --out out " + folder).status == 0);
    CHECK(rows() == "ann,10,0,10\nbob,10,10,20\ncat,10,0,10\n");

    write("late/cat/first.cu", "wrong now\n");
    write("late/dan/second.cu", "right d\n");
    grade_batch("late");
    CHECK(shell("./workbook merge --out out " + folder).status == 0);
    CHECK(rows() == "ann,10,0,10\nbob,10,10,20\ncat,0,0,0\ndan,0,10,10\n");
  }

  TEST_CASE_FIXTURE(GradedClass, "a damaged class stops the run, and can be read from the marks") {
    const auto before = reports();
    write("late/cat/first.cu", "right c\n");
    SUBCASE("cut short") { shell("truncate -s -3 out/.grading/class"); }
    SUBCASE("changed") { shell("sed -i 's/right b/wrong b/' out/.grading/class"); }
    CHECK_SAYS(grade_batch("late").err, "out/.grading/class is damaged");
    CHECK(reports() == before);
    cli::fs::remove(path / "out/.grading/class");
    CHECK(grade_batch("late").status == 0);
    CHECK(rows() == "ann,10,0,10\nbob,0,10,10\ncat,10,0,10\n");
  }
}
