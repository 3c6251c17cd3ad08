// Which of one student's files is the answer.
#include <doctest/doctest.h>

#include "classroom.hpp"
#include "intake/definitions.hpp"

namespace classroom {

TEST_SUITE_BEGIN("files");

TEST_CASE_FIXTURE(Classroom, "a file is found by its name, however that was bent") {
  const std::string broken = "void vectr_add(int n) {";  // So that only the name can tell.
  for (const std::string name : {"vector_add.cu",
                                 "Vector_Add.CU",
                                 "vector_add (1).cu",
                                 "vector_add(2).cu",
                                 "vector_add-1.cu",
                                 "vector_add.cu.txt",
                                 "vector_add.cu.cu",
                                 "vector_add.cu (1).txt",
                                 "vector_add.cu (1)",
                                 "Copy of vector_add.cu",
                                 "vector_add - Copy (2).cu",
                                 "vector_add copy 2.cu",
                                 "vector-add.cu",
                                 "vector add.cu",
                                 "VectorAdd.cu",
                                 "Ünal, \"Z\" vector_add.cu",
                                 "s123_vector_add_final.cu",
                                 "week 1/src/vector_add.cu",
                                 "week1\\vector_add.cu",
                                 "\xD7\xF7\xD2\xB5/vector_add.cu"}) {
    CAPTURE(name);
    CHECK(outcome(answer_of({{name, broken}, {"report.pdf", "%PDF"}})) == broken);
  }
}

TEST_CASE_FIXTURE(Classroom, "the copy has the exercise's name and the very same bytes") {
  std::string utf16 = "\xFF\xFE";
  for (const char letter : code("wide")) utf16 += {letter, '\0'};
  const auto answer = answer_of({{"hw/main.cu", utf16}});
  CHECK(outcome(answer) == utf16);
  CHECK(answer.file.filename() == "vector_add.cu");
  CHECK(answer.origin == "hw/main.cu");
  CHECK(answer.note == "Graded `hw/main.cu`, because it defines vector_add.");
}

TEST_CASE_FIXTURE(Classroom, "a file is found by the function that it defines") {
  for (const std::string name : {"kernel.cu", "vector_add.cpp", "answer.txt", "vector_add"}) {
    CAPTURE(name);
    CHECK(outcome(answer_of({{name, code("a")}})) == code("a"));
  }
  const std::string both = code("a") + code("b", "saxpy");
  CHECK(outcome(answer_of({{"hw1.cu", both}})) == both);
  CHECK(outcome(answer_of({{"hw1.cu", both}}, "saxpy")) == both);

  const Files swapped{{"vector_add.cu", code("s", "saxpy")}, {"saxpy.cu", code("v")}};
  CHECK(outcome(answer_of(swapped)) == code("v"));
  CHECK(outcome(answer_of(swapped, "saxpy")) == code("s", "saxpy"));
}

TEST_CASE("only a host function's definition counts") {
  const auto defines = [](const char* text) {
    return instructor::intake::host_functions_defined(text).contains("f");
  };
  CHECK(defines("void f(int n) {}"));
  CHECK(defines("extern \"C\" __host__ auto\nf (void (*g)(int) /* { */) noexcept(true) -> void {"));
  CHECK(defines("#error don't\nint n = 1'000; __global__ void g() {} void f() {}"));
  CHECK_FALSE(defines("void f(int n); int main() { f(1); if (f(2)) {} }"));
  CHECK_FALSE(defines("// void f() {}\n/* void f() {} */ const char* s = \"\\\" void f() {}\";"));
  CHECK_FALSE(defines("__global__ void __launch_bounds__(256) f(int n) {}"));
  CHECK_FALSE(defines("void f_2() {} void of() {} /* void f() {}"));
}

TEST_CASE_FIXTURE(Classroom, "the answer to an exercise with a longer name is not taken") {
  const std::string trip = code("trip", "vector_add_roundtrip");
  for (const std::string name :
       {"vector_add_roundtrip.cu", "me_Vector-Add-Roundtrip (1).cu", "vector_add_round.cu"}) {
    CAPTURE(name);
    CHECK(outcome(answer_of({{name, trip}})) == "missing");
    CHECK(outcome(answer_of({{name, trip}, {"vector_add_v2.cu", code("a")}})) == code("a"));
  }
  const auto answer = answer_of({{"vector_add_roundtrip.cu", code("helper") + trip}});
  CHECK(outcome(answer) == "undecided");
  CHECK_SAYS(answer.note, "is the answer to vector_add_roundtrip, but also defines vector_add");
}

TEST_CASE_FIXTURE(Classroom, "of a clone, only the student's own work is graded") {
  for (const std::string place : {".", "cuda-workbook", "a/b"}) {
    const Files clone = under(place, workbook(code("mine")));
    CHECK(outcome(answer_of(clone)) == code("mine"));
    CHECK(answer_of(clone).note.empty());
    CHECK(outcome(answer_of(clone, "saxpy")) == starter("saxpy"));
  }
  Files gutted = workbook("");
  std::erase_if(gutted, [](const File& file) { return file.path.starts_with("starter/"); });
  CHECK(outcome(answer_of(gutted)) == "missing");
  CHECK(outcome(answer_of(gutted, "saxpy")) == "missing");
  CHECK_SAYS(answer_of(gutted).note, "but the course's own, which is never graded");

  for (const std::string name : {"mine.cu", "chapters/01-vectors/vector_add/vector_add.cu"}) {
    const auto answer = answer_of(workbook(starter()) + Files{{name, code("mine")}});
    CHECK(outcome(answer) == code("mine"));
    CHECK_SAYS(answer.note,
               "not `starter/01-vectors/vector_add.cu`, which is empty or the untouched");
  }
}

TEST_CASE_FIXTURE(Classroom, "a folder of the student's own called solutions is asked about") {
  for (const std::string folder : {"Solutions", "right", "wrong"}) {
    const Files files{{folder + "/vector_add.cu", code("a")}};
    CHECK(outcome(answer_of(files)) == "undecided");
    CHECK(outcome(answer_of(files + Files{{"vector_add.cu", code("b")}})) == code("b"));
  }
}

TEST_CASE_FIXTURE(Classroom, "each rule says which file lost, and why") {
  const auto check = [&](const std::string& winner, const File& loser, const char* reason) {
    const auto answer = answer_of({{winner, code("winner")}, loser});
    CHECK(outcome(answer) == code("winner"));
    CHECK_SAYS(answer.note, ("and not `" + loser.path + "`, which " + reason).c_str());
  };
  check("vector_add (1).cu", {"vector_add.cu", starter()}, "is empty or the untouched starter");
  check("vector_add (1).cu", {"vector_add.cu", "// later\n"}, "is empty or the untouched starter");
  check("main.cu", {"test_vector_add.cu", "int main() {}"}, "does not define the function");
  check("new/vector_add.cu", {"old/vector_add.cu", code("b")}, "is marked as old");
  check("vector_add.cu", {"vector_add.cpp", code("b")}, "is not a .cu file");
  check("vector_add.cu", {"vector_add_test.cu", code("b")}, "is not named just for the exercise");
  check("my_vector_add.cu", {"scratch.cu", code("b")}, "is not named for the exercise");
  CHECK(outcome(answer_of({{"vector_add.cu", starter()}, {"test_vector_add.cu", "int n;"}})) ==
        starter());
}

TEST_CASE_FIXTURE(Classroom, "what may be the later version never loses by its name") {
  for (const std::string name :
       {"vector_add_fixed.cu", "vector_add_v2.cu", "final.cu", "new/main.cu",
        "Old Dominion CS/vector_add.cu", "not_old/vector_add.cu", "vector_add_final_draft.cu",
        "Last Draft/vector_add.cu"}) {
    CAPTURE(name);
    CHECK(outcome(answer_of({{"vector_add.cu", code("a")}, {name, code("b")}})) == "undecided");
    CHECK(answer_of({{"vector_add.cu", code("a")}, {name, code("a")}}).origin == "vector_add.cu");
  }
  const auto sent = [&](const std::string& number) {
    return outcome(read_folder({{"one_1001_5005_vector_add.cu", code("a")},
                                {"one_1001_" + number + "_kernel.cu", code("b")}}),
                   "one_1001");
  };
  CHECK(sent("5009") == "undecided");
  CHECK(sent("5001") == code("a"));
}

TEST_CASE_FIXTURE(Classroom, "work that was passed over for its name leaves a doubt") {
  const auto doubt_with = [&](const File& other) {
    const auto answer = answer_of({{"vector_add.cu", code("a")}, other});
    CHECK(outcome(answer) == code("a"));
    return answer.doubt;
  };
  for (const std::string name : {"vector_add.txt", "again/kernel.cu", "solution/vector_add.cu"}) {
    CAPTURE(name);
    CHECK_SAYS(doubt_with({name, code("b")}), ("could also be `" + name).c_str());
    CHECK(doubt_with({name, code("a")}).empty());
    CHECK(doubt_with({name, starter()}).empty());
  }
  CHECK_SAYS(doubt_with({"fixed.zip", "PK"}), "`fixed.zip` was refused");
  for (const std::string name :
       {"old/vector_add.cu", "old/vector_add_final.cu", "vector_add_first_draft.cu",
        "vector_add_test.cu", "scratch.cu", "build/vector_add.cu"}) {
    CAPTURE(name);
    CHECK(doubt_with({name, code("b")}).empty());
  }
  CHECK(answer_of(workbook(code("mine"))).doubt.empty());

  const auto resubmitted = read_folder(
      {{"one_1001_5005_vector_add.cu", code("a")}, {"one_1001_5009_vector_add-1.cu", code("b")}});
  CHECK(submission_of(resubmitted, "one_1001").answers.at("vector_add").doubt.empty());
}

TEST_CASE_FIXTURE(Classroom, "online text that gives a web address is no zero") {
  for (const std::string name : {"onlinetext.html", "text.html"}) {
    CHECK(outcome(answer_of({{name, "<p>https://example.org/hw</p>"}})) == "undecided");
    CHECK(outcome(answer_of({{name, "<html xmlns='http://example.org'><body>Sorry"}})) ==
          "missing");
  }
}

TEST_CASE_FIXTURE(Classroom, "work that is only in a build folder is asked about") {
  for (const std::string name : {"build/vector_add.cu", "hw/build-1/src/vector_add.cu"}) {
    const Files files{{name, code("a")}};
    CHECK(outcome(answer_of(files)) == "undecided");
    CHECK(outcome(answer_of({{"hw.zip", packed(files)}})) == "undecided");
    CHECK(outcome(answer_of(files + Files{{"vector_add.cu", code("b")}})) == code("b"));
    request.choices["student"]["vector_add"] = name;
    CHECK(outcome(answer_of(files)) == code("a"));
    request.choices.clear();
  }
  CHECK(outcome(answer_of(workbook(starter()) + Files{{"build/vector_add.cu", code("a")}})) ==
        starter());
}

TEST_CASE_FIXTURE(Classroom, "an answer that needs a header of the student's is no zero") {
  const std::string text = "#include \"cuda_runtime.h\"\n # include \"lib/Util.cuh\"\n" + code("a");
  const auto answer = answer_of({{"vector_add.cu", text}, {"util.cuh", "int n;"}});
  CHECK(outcome(answer) == "undecided");
  CHECK_SAYS(answer.note, "includes `util.cuh`");
  request.choices["student"]["vector_add"] = "vector_add.cu";
  CHECK_SAYS(answer_of({{"vector_add.cu", text}, {"util.cuh", ""}}).doubt, "includes `util.cuh`");
  request.choices.clear();
  CHECK(outcome(answer_of({{"vector_add.cu", text}, {"other.cuh", "int n;"}})) == text);
  for (const std::string folder : {"/course/", "../../solutions/01-vectors/"}) {
    const std::string copied = "#include \"" + folder + "vector_add.cu\"\n";
    CHECK(outcome(answer_of({{"vector_add.cu", copied}})) == copied);
  }

  const fs::path course = folder_of({{"chapters/check.hpp", ""}, {"chapters/01/README.md", ""}});
  for (support::Exercise& exercise : request.course)
    exercise.task = course / "chapters/01" / exercise.name / "task.hpp";
  const std::string usual =
      "#include \"../../chapters/check.hpp\"\n#include \"check.hpp\"\n" + code("a");
  CHECK(outcome(answer_of({{"vector_add.cu", usual}, {"check.hpp", ""}})) == usual);
}

TEST_CASE_FIXTURE(Classroom, "copies of one text are no ambiguity") {
  const auto answer = answer_of({{"vector_add.cu", code("a")},
                                 {"a/vector_add.cu", "\xEF\xBB\xBF" + code("a") + "\r\n"},
                                 {"hw.zip", packed({{"vector_add (1).cu", code("a")}})}});
  CHECK(answer.origin == "vector_add.cu");
  CHECK(answer.note.empty());
}

TEST_CASE_FIXTURE(Classroom, "the instructor decides between files that no rule tells apart") {
  const Files files{{"vector_add.cu", code("a")}, {"vector_add (1).cu", code("b")}};
  CHECK(outcome(answer_of(files)) == "undecided");
  CHECK_SAYS(answer_of(files).note, "`vector_add (1).cu` and `vector_add.cu`");
  CHECK_SAYS(answer_of(files).note, "under `choices`");

  request.choices["student"]["vector_add"] = "vector_add (1).cu";
  CHECK(outcome(answer_of(files)) == code("b"));
  request.choices["student"]["vector_add"] = "vector_add (2).cu";
  CHECK(outcome(answer_of(files)) == "undecided");
  CHECK_SAYS(answer_of(files).note, "`vector_add (2).cu`, which is not in this submission");
}

TEST_CASE_FIXTURE(Classroom, "a missing file comes with what was there") {
  CHECK(answer_of({}).note == "The submission is empty.");
  const auto answer = answer_of({{"__MACOSX/._vector_add.cu", code("a")},
                                 {"._vector_add.cu", code("a")},
                                 {"x_._vector_add.cu", std::string("\0\5\x16\7\0\2", 6)},
                                 {"vector_add.cu~", code("a")},
                                 {"vector_add.pdf", "%PDF"},
                                 {"build/CMakeFiles/vector_add.cu", code("a")}});
  CHECK(outcome(answer) == "missing");
  CHECK_SAYS(answer.note, "holds `build/`, `vector_add.cu~`, `vector_add.pdf` and");
}

TEST_CASE_FIXTURE(Classroom, "links, pipes and huge files are not read, and are not zeros") {
  const fs::path outside = folder_of({{"vector_add.cu", code("outside")}});
  for (const File& file : Files{{"vector_add.cu", outside / "vector_add.cu", File::Type::link},
                                {"work", outside, File::Type::link},
                                {"hw.zip", "nowhere", File::Type::link},
                                {"vector_add.cu", "", File::Type::pipe},
                                {"hw.zip", "", File::Type::pipe},
                                {"vector_add.cu", code("a") + std::string(5 << 20, ' ')}}) {
    const auto answer = answer_of({file});
    CHECK(outcome(answer) == "undecided");
    CHECK_SAYS(answer.note, ('`' + file.path + "` is ").c_str());
  }
  CHECK(outcome(answer_of({{"vector_add.cu", code("a")}, {"loop", ".", File::Type::link}})) ==
        code("a"));
}

TEST_SUITE_END();

}  // namespace classroom
