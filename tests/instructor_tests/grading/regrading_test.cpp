#include <csignal>

#include "cli/pseudo_terminal.hpp"
#include "fake_class.hpp"
#include "grading/cache.hpp"

TEST_SUITE("regrading") {
  TEST_CASE_FIXTURE(FakeClass, "only what has changed is graded again") {
    hand_in("ann", "first", "right same");
    hand_in("bob", "first", "right same");
    hand_in("cat", "first", "wrong c");
    grade();
    CHECK(take_graded() == "right same; wrong c; ");
    const auto before = reports();
    grade();
    CHECK(!cli::fs::exists(path / "graded"));
    CHECK(reports() == before);

    hand_in("bob", "first", "wrong b");
    grade();
    CHECK(take_graded() == "wrong b; ");
    write_course("exercises: [{name: first, points: 6}]\npartial_credit: {cases: 1}");
    grade("--course course.yml");
    CHECK(take_graded() == "blank starter; ");
    CHECK(read("out/grades.csv") == "student,first,total\nann,6,6\nbob,2,2\ncat,2,2\n");
  }

  TEST_CASE_FIXTURE(FakeClass, "whatever can change a verdict is part of the cache's key") {
    hand_in("ann", "first", "right a");
    write("tests/harness/judge.cpp", "");
    grade();
    take_graded();
    shell("touch graders/* built/* tasks/*/* tests/harness/* tests/harness/.judge.cpp.swp");
    write("tasks/second/task.hpp", "void second(int);");
    grade();
    CHECK(take_graded().empty());

    for (const std::string file :
         {"graders/first", "built/sim_library", "built/sim_worker", "built/nvcc",
          "built/host_compiler", "tasks/first/task.hpp", "tasks/first/cases.cpp",
          "tasks/shared.hpp", "for_answers.hpp", "built/warden", "tests/harness/judge.cpp"}) {
      write(file, read(file) + "echo 2\n");
      grade();
      CHECK_MESSAGE(take_graded() == "right a; ", file);
    }
    for (const std::string keys :
         {"seed: 2", "memory_mb: 900", "exercises: [{name: first, extra_cases: 5}]"}) {
      write_course(keys);
      grade("--course course.yml");
      CHECK_MESSAGE(take_graded() == "right a; ", keys);
    }
    grade("--no-sandbox");
    CHECK(take_graded() == "right a; ");
  }

  TEST_CASE_FIXTURE(FakeClass, "so is a header of the task, however it is included") {
    hand_in("ann", "first", "right a");
    write("tasks/first/task.hpp", "#if 1\n#  include <sizes.cuh>\n#endif\n");
    for (const std::string size : {"16", "32"}) {
      write("tasks/sizes.cuh", "constexpr int tile = " + size + ";");
      grade();
      CHECK(take_graded() == "right a; ");
    }
  }

  TEST_CASE_FIXTURE(FakeClass, "and any data that the cases could read") {
    hand_in("ann", "first", "right a");
    write("tasks/first/cases.cpp",
          "auto one = \"shared.csv\", other = \"" + temp.string() + "/far.bin\";");
    grade();
    for (const std::string& file :
         {std::string("tasks/first/data/7.txt"), std::string("tasks/first/unnamed.dat"),
          std::string("tasks/shared.csv"), temp.string() + "/far.bin"}) {
      for (const char* content : {"1", "2"}) {
        take_graded();
        write(file, content);
        grade();
        CHECK_MESSAGE(take_graded() == "right a; ", file);
      }
    }
    write("tasks/first/hints.md", "## Hint 1");
    grade();
    CHECK(take_graded().empty());
  }

  TEST_CASE_FIXTURE(FakeClass, "a damaged entry is graded again") {
    hand_in("ann", "first", "wrong a");
    grade();
    const auto before = reports();
    for (const std::string damage :
         {"truncate -s 0", "truncate -s -1", "sed -i s/failed/passed/"}) {
      take_graded();
      CHECK(shell(damage + " out/.grading/cache/*/*").status == 0);
      CHECK(grade().status == 0);
      CHECK_MESSAGE(take_graded() == "wrong a; ", damage);
      CHECK(reports() == before);
    }
  }

  TEST_CASE_FIXTURE(Folder, "an entry is not used for another file with the same digest") {
    const instructor::OutFolder out(path / "out");
    instructor::RecordCache cache(out, "first", {});
    cache.store("one", {.status = support::Status::passed});
    REQUIRE(shell("cd out/.grading/cache/* && mv * " + cli::digest("two") + "-0").status == 0);
    CHECK(!cache.find("two"));
    cache.store("two", {.status = support::Status::failed});
    CHECK(cache.find("two").value().status == support::Status::failed);
    CHECK(shell("ls out/.grading/cache/* | wc -l").out == "2\n");
  }

  TEST_CASE_FIXTURE(FakeClass, "a killed run resumes where it was") {
    int signal = SIGKILL;
    SUBCASE("SIGKILL") {}
    SUBCASE("Ctrl-C") { signal = SIGINT; }
    hand_in("ann", "first", "right a");
    hand_in("bob", "first", "wait b");
    hand_in("cat", "first", "wrong c");
    PseudoTerminal terminal(*this, "exec ./workbook grade class --out out -j 1");
    terminal.until([&] { return cli::fs::exists(path / "waiting"); });
    terminal.send_signal(signal);
    CHECK(terminal.finish() == 128 + signal);
    CHECK(take_graded() == "right a; wait b; ");
    CHECK(reports().empty());

    write("go", "");
    CHECK(grade().status == 0);
    CHECK(take_graded() == "wait b; wrong c; ");
    CHECK(read("out/grades.csv") == "student,first,total\nann,10,10\nbob,10,10\ncat,0,0\n");
    CHECK(shell("ls -d out/.grading/*scratch").status != 0);
  }

  TEST_CASE_FIXTURE(FakeClass, "a class is not marked by two versions of an exercise") {
    std::string file = "graders/first";
    SUBCASE("the grader") {}
    SUBCASE("the simulator") { file = "built/sim_library"; }
    SUBCASE("a header that answers include") { file = "for_answers.hpp"; }
    hand_in("ann", "first", "right a");
    hand_in("bob", "first", "wait b");
    hand_in("cat", "first", "wrong c");
    PseudoTerminal terminal(*this, "exec ./workbook grade class --out out -j 1");
    terminal.until([&] { return cli::fs::exists(path / "waiting"); });
    REQUIRE(shell("touch -d tomorrow " + file + " go").status == 0);
    terminal.hear(file + " changed while the class was being graded");
    CHECK(terminal.finish() == 2);
    CHECK(take_graded() == "right a; wait b; ");
    CHECK(reports().empty());

    CHECK(grade().status == 0);
    CHECK(take_graded() == "wait b; wrong c; ");
  }

  TEST_CASE_FIXTURE(FakeClass, "two runs in one folder take turns") {
    hand_in("ann", "first", "wait a");
    PseudoTerminal one(*this, "exec ./workbook grade class --out out");
    one.until([&] { return cli::fs::exists(path / "waiting"); });
    PseudoTerminal two(*this, "exec ./workbook grade class --out out");
    two.hear("waiting for another run in out");
    write("go", "");
    CHECK(one.finish() == 0);
    CHECK(two.finish() == 0);
    CHECK(take_graded() == "wait a; ");
  }

  TEST_CASE_FIXTURE(FakeClass, "the instructor's own files are never lost") {
    hand_in("ann", "first", "right a");
    hand_in("bob", "first", "right b");
    hand_in("cat", "first", "right c");
    write("out/index.html", "mine");
    write("out/feedback/notes.html", "mine too");
    grade();
    const std::string edited = read("out/grades.csv") + "dan,3,3\n";
    write("out/grades.csv", edited);
    write("out/feedback/cat.html", read("out/feedback/cat.html") + "Well done");
    cli::fs::remove_all(path / "class/bob");
    cli::fs::remove_all(path / "class/cat");
    CHECK_SAYS(grade("--remove bob --remove cat").out, "is kept as grades.csv.backup-1");
    write("out/grades.csv", "again");
    grade();

    CHECK(read("out/grades.csv") == "student,first,total\nann,10,10\n");
    CHECK(read("out/grades.csv.backup-1") == edited);
    CHECK(read("out/grades.csv.backup-2") == "again");
    CHECK(read("out/index.html.backup-1") == "mine");
    CHECK(shell("ls out/*backup* | wc -l; ls out/feedback").out ==
          "3\nann.html\ncat.html\nnotes.html\n");
  }

  TEST_CASE_FIXTURE(FakeClass, "an output folder among the submissions is no student") {
    hand_in("ann", "first", "right a");
    for (const std::string folder : {"class/marks", "class/ann/marks"}) {
      for (int run = 0; run < 2; ++run) {
        CHECK(shell("./workbook grade class --out '" + folder + "'").status == 0);
        CHECK(read(folder + "/grades.csv") == "student,first,total\nann,10,10\n");
      }
      cli::fs::remove_all(path / folder);
    }
  }
}
