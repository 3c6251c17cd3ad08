#include "cli/pseudo_terminal.hpp"
#include "fake_class.hpp"

TEST_SUITE("marks") {
  TEST_CASE_FIXTURE(FakeClass, "a class gets its marks, on the exercises that it worked on") {
    hand_in("ann", "first", "right a");
    hand_in("ann", "second", "junk a");
    hand_in("ann", "third", "blank starter");
    hand_in("bob", "first", "wrong b");
    hand_in("bob", "second", "junk b");
    cli::fs::create_directory(path / "class/cat");
    const ShellResult result = grade();
    CHECK(result.status == 0);
    CHECK(read("out/grades.csv") ==
          "student,first,second,total\nann,10,0,10\nbob,0,0,0\ncat,0,0,0\n");
    CHECK_SAYS(result.out, "worked on are graded: first, second.");
    CHECK_SAYS(result.out, "set `seed` in a course file");
    CHECK_SAYS(result.out, "out/index.html");
    CHECK_SAYS(read("out/feedback/bob.html"), "first.cu: verdict on wrong b");
    CHECK(cli::fs::is_empty(temp));
  }

  TEST_CASE_FIXTURE(FakeClass, "working ahead changes nobody's maximum") {
    int students = 2;
    SUBCASE("one of two") {}
    SUBCASE("two of five") { students = 5; }
    for (int n = 0; n < students; ++n) hand_in("s" + std::to_string(n), "first", "right");
    for (int n = 0; n < students / 2; ++n) hand_in("s" + std::to_string(n), "third", "right");
    CHECK_SAYS(grade().out, "kept, but not graded: third (");
    CHECK(read("out/grades.csv").starts_with("student,first,total\ns0,10,10\n"));
    CHECK_SAYS(read("out/index.html"), "kept, but not graded: third (");

    CHECK(shell("./workbook grade --out out --exercises first,third").status == 0);
    CHECK(read("out/grades.csv").starts_with("student,first,third,total\ns0,10,10,20\n"));
  }

  TEST_CASE_FIXTURE(FakeClass, "a failure beside a changed header of the course is flagged") {
    write("for_answers.hpp", "int given;\n");
    const std::string include = "\n#include \"for_answers.hpp\"";
    for (const std::string student : {"ann", "bob", "cat", "dan", "eve"}) {
      hand_in(student, "first",
              (student == "bob" ? "right" : "junk") + (student == "dan" ? "" : include));
      write("class/" + student + "/chapters/for_answers.hpp",
            student == "cat" ? "int given;  // Only a comment.\r\n" : "int given, added;\n");
    }
    write("class/eve/chapters/for_answers.hpp", "int given;\n");
    write("class/eve/chapters/01-start/first/task.hpp", "void first(int);\n");
    const ShellResult result = grade();
    CHECK(read("out/grades.csv") ==
          "student,first,total\nann,,\nbob,10,10\ncat,0,0\ndan,0,0\neve,,\n");
    CHECK_SAYS(result.out, "`chapters/for_answers.hpp` differs from the course's header");
  }

  TEST_CASE_FIXTURE(FakeClass, "only the owner can read the marks, whatever the umask") {
    hand_in("ann", "first", "right a");
    const auto open_to_others = [&](const std::string& folder) {
      return shell("find " + folder + " -perm /077 ! -path '*/.grading/*'").out;
    };
    REQUIRE(shell("umask 0; ./workbook grade class --out out").status == 0);
    CHECK(open_to_others("out").empty());
    REQUIRE(shell("chmod -R go+rX out && ./workbook grade class --out out").status == 0);
    CHECK(open_to_others("out -maxdepth 1").empty());

    write("shared/notes.txt", "Not ours.");
    REQUIRE(shell("chmod -R go+rX shared && ./workbook grade class --out shared").status == 0);
    CHECK(open_to_others("shared") == "shared\nshared/notes.txt\n");
  }

  TEST_CASE_FIXTURE(FakeClass, "the course file's settings reach the grader, and not the reports") {
    hand_in("ann", "first", "wrong a");
    write("private/course.yml", R"(format: 1
seed: 987654321
exercises: [{name: first, points: 30, extra_cases: 777, memory_mb: 512}]
partial_credit: {cases: 0.5}
)");
    const ShellResult result = grade("--course private/course.yml");
    CHECK(read("out/grades.csv") == "student,first,total\nann,5,5\n");
    CHECK(!support::contains(result.out, "seed"));
    const std::string call = read("last_call");
    const std::string here = path.string();
    CHECK_SAYS(call, here + "/class:" + here + "/out:" + here + "/private --confine bubblewrap");
    CHECK_SAYS(call, "--seed 987654321 --extra-case 777 --memory-mb 512");
    CHECK(shell("grep -r 987654321 out").status == 1);
  }

  TEST_CASE_FIXTURE(FakeClass, "an unsupported answer is flagged until an override gives points") {
    hand_in("ann", "first", "exotic a");
    hand_in("bob", "first", "right b");
    const ShellResult flagged = grade();
    CHECK(flagged.status == 2);
    CHECK_SAYS(flagged.out, "ann, first: unsupported.");
    CHECK(read("out/grades.csv") == "student,first,total\nann,,\nbob,10,10\n");

    write_course("overrides: [{student: anne, exercise: first, points: 9, reason: Ran on a GPU}]");
    CHECK_SAYS(grade("--course course.yml").err,
               "course.yml:2: the class has no student 'anne'. Did you mean 'ann'?");
    write_course("overrides: [{student: ann, exercise: first, points: 9, reason: Ran on a GPU}]");
    CHECK(grade("--course course.yml").status == 0);
    CHECK(read("out/grades.csv") == "student,first,total\nann,9,9\nbob,10,10\n");
    CHECK_SAYS(read("out/feedback/ann.html"), "Set by the instructor: Ran on a GPU");
  }

  TEST_CASE_FIXTURE(FakeClass, "two possible files are flagged until a choice picks one") {
    write("class/ann/a/first.cu", "right a\n");
    write("class/ann/b/first.cu", "wrong b\n");
    hand_in("bob", "first", "junk b");
    const ShellResult flagged = grade();
    CHECK(flagged.status == 1);
    CHECK_SAYS(flagged.out, "pick a file under `choices`");
    CHECK(read("out/grades.csv") == "student,first,total\nann,,\nbob,0,0\n");
    write_course("choices: [{student: ann, exercise: first, file: a/first.cu}]");
    CHECK(grade("--course course.yml").status == 0);
    CHECK(read("out/grades.csv") == "student,first,total\nann,10,10\nbob,0,0\n");
  }

  TEST_CASE_FIXTURE(FakeClass, "a file that may be the wrong one is flagged only if it fails") {
    hand_in("ann", "first", "wrong a");
    hand_in("bob", "first", "right b");
    for (const std::string student : {"ann", "bob"}) write("class/" + student + "/again.zip", "PK");
    const ShellResult flagged = grade();
    CHECK(flagged.status == 1);
    CHECK_SAYS(flagged.out, "ann, first: undecided. The file that was graded does not pass.");
    CHECK(read("out/grades.csv") == "student,first,total\nann,,\nbob,10,10\n");
    write_course("choices: [{student: ann, exercise: first, file: first.cu}]");
    CHECK(grade("--course course.yml").status == 0);
    CHECK(read("out/grades.csv") == "student,first,total\nann,0,0\nbob,10,10\n");
  }

  TEST_CASE_FIXTURE(FakeClass, "a choice is not advised where it would settle nothing") {
    hand_in("ann", "first", "right a");
    write("class/bob/work.zip", "PK");
    CHECK_SAYS(grade("--exercises first").out, "In the course file, give points");
  }

  TEST_CASE_FIXTURE(FakeClass, "a zero beside a document that was not read is pointed out") {
    hand_in("ann", "first", "right a");
    for (const std::string student : {"ann", "bob"}) write("class/" + student + "/Work.DOCX", "");
    const ShellResult result = grade();
    CHECK(read("out/grades.csv") == "student,first,total\nann,10,10\nbob,0,0\n");
    CHECK_SAYS(result.out, "bob has a zero for missing work, but handed in `Work.DOCX`");
    CHECK(!support::contains(result.out, "ann has"));
    CHECK_SAYS(read("out/index.html"), "handed in <code><bdi>Work.DOCX</bdi></code>");
  }

  TEST_CASE_FIXTURE(FakeClass, "full points from the instructor count as a pass") {
    hand_in("ann", "first", "exotic a");
    hand_in("bob", "first", "right b");
    hand_in("cat", "first", "wrong c");
    write_course(R"(overrides:
  - {student: ann, exercise: first, points: 10, reason: Read}
  - {student: bob, exercise: first, points: 8, reason: Late}
  - {student: cat, exercise: first, points: 5, reason: Close})");
    CHECK_SAYS(grade("--course course.yml").out, "first       2       1          0        0");
    CHECK_SAYS(read("out/index.html"), "passed: 2 of 3");
    CHECK_SAYS(read("out/junit.xml"), R"(tests="3" failures="1" errors="0")");
    CHECK_SAYS(read("out/feedback/bob.html"), R"(badge part">Marked by the instructor)");
  }

  TEST_CASE_FIXTURE(FakeClass, "a fault is tried twice, is flagged, and is not remembered") {
    hand_in("ann", "first", "fault a");
    hand_in("bob", "first", "flaky b");
    hand_in("cat", "first", "fault a");
    write("faulty", "");
    const ShellResult result = grade();
    CHECK(result.status == 2);
    CHECK_SAYS(result.out, "The fault with ann, first: the disk is full");
    CHECK(take_graded() == "fault a; fault a; flaky b; flaky b; ");
    CHECK(read("out/grades.csv") == "student,first,total\nann,,\nbob,10,10\ncat,,\n");
    CHECK(!support::contains(read("out/feedback/ann.html"), "disk"));

    cli::fs::remove(path / "faulty");
    CHECK(grade().status == 0);
    CHECK(take_graded() == "fault a; ");
  }

  TEST_CASE_FIXTURE(FakeClass, "nobody is graded unless the solutions pass") {
    hand_in("ann", "first", "right a");
    const auto refusal = [&](const std::string& keys) {
      write_course(keys);
      const ShellResult result = grade("--course course.yml");
      CHECK(result.status == 2);
      CHECK(take_graded().empty());
      CHECK(reports().empty());
      return result.err;
    };
    CHECK_SAYS(refusal("seed: 13"), "does not pass with the course file's seed");
    CHECK_SAYS(refusal("seed: 5\nexercises: [{name: first, extra_cases: [7, 0, 9]}]"),
               "does not pass with the extra case 0");
    CHECK_SAYS(refusal("seed: 5\nmemory_mb: 64"), "does not pass with `memory_mb: 64`");
    write("broken", "");
    CHECK_SAYS(refusal("seed: 5"), "does not pass on this machine");
  }

  TEST_CASE_FIXTURE(FakeClass, "a machine that broke after the last run gives no zeros") {
    hand_in("ann", "first", "right a");
    CHECK(grade().status == 0);
    hand_in("bob", "first", "right b");
    write("broken", "");
    CHECK(grade().status == 2);
    CHECK(read("out/grades.csv") == "student,first,total\nann,10,10\n");
  }

  TEST_CASE_FIXTURE(FakeClass, "with no sandbox it refuses, unless it is told not to") {
    hand_in("ann", "first", "right a");
    write("no_sandbox", "no bwrap\n");
    const ShellResult refused = grade();
    CHECK(refused.status == 2);
    for (const char* part : {"no bwrap", "apt install bubblewrap", "--no-sandbox"}) {
      CHECK_SAYS(refused.err, part);
    }
    CHECK(take_graded().empty());
    CHECK(grade("--no-sandbox").status == 0);
    CHECK_SAYS(read("last_call"), "--confine limits");
  }

  TEST_CASE_FIXTURE(FakeClass, "a sandbox that hides part of the toolchain has another remedy") {
    hand_in("ann", "first", "right a");
    write("no_sandbox", "exec: /opt/cuda/bin/nvcc: not found\n");
    const ShellResult refused = grade();
    CHECK(refused.status == 2);
    CHECK_SAYS(refused.err, "/opt/cuda/bin/nvcc");
    CHECK_SAYS(refused.err, "WORKBOOK_SANDBOX_SHOW");
    CHECK_FALSE(support::contains(refused.err, "apt install"));
  }

  TEST_CASE_FIXTURE(FakeClass, "a dry run grades nobody") {
    hand_in("ann", "first", "right a");
    CHECK(grade("--dry-run").status == 0);
    CHECK(read("graded") == "right solution\n");
    CHECK(reports().empty());
  }

  TEST_CASE_FIXTURE(FakeClass, "a wrong command line is refused before anything is written") {
    hand_in("ann", "first", "right a");
    for (const auto& [flags, message] : std::map<std::string, std::string>{
             {"clas --out out", "clas does not exist"},
             {"class --out class", "a folder of its own"},
             {"class --out class/ann", "may be a student's"},
             {"class --out manifest.json", "cannot make the folder manifest.json"},
             {"class --out out --exercises first,secnd", "Did you mean second?"},
             {"class --out out --exercises ,", "empty value"},
             {"class --out out --course nothing.yml", "cannot read nothing.yml"},
             {"class --out out --shard 0/2", "K from 1 to N"},
             {"class --out out --shard 3/2", "K from 1 to N"},
             {"class --out out --nosandbox", "Did you mean --no-sandbox?"}}) {
      const ShellResult result = shell("./workbook grade " + flags);
      CHECK(result.status == 2);
      CHECK_SAYS(result.err, message);
      CHECK(!cli::fs::exists(path / "out"));
    }
  }

  TEST_CASE_FIXTURE(FakeClass, "a terminal shows progress, and a log gets no escapes") {
    hand_in("ann", "first", "right a");
    hand_in("bob", "first", "wait b");
    PseudoTerminal terminal(*this, "exec ./workbook grade class --out out -j 1");
    terminal.hear("Grading [##########          ] 1 of 2");
    write("go", "");
    CHECK(terminal.finish() == 0);
    CHECK(!support::contains(grade().err, "\033"));
  }
}
