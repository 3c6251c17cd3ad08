// Handouts from a checkout that has been lived in.
#include "checkout.hpp"

using namespace instructor;
using support::contains;

namespace {

HandoutOptions only(const std::string& name) {
  HandoutOptions options;
  options.names = {name};
  return options;
}

}  // namespace

TEST_SUITE_BEGIN("writing");

TEST_CASE_FIXTURE(Checkout, "private files and answers in place change nothing") {
  REQUIRE(hand_out(only("01")) == "");
  const auto clean = snapshot(out);
  CHECK((fs::status(out / "workbook").permissions() & fs::perms::owner_exec) != fs::perms::none);

  for (const char* file : {"course.yml",
                           ".git/config",
                           ".workbook/progress.json",
                           "docs/exam.md",
                           "docs/exam.png",
                           "chapters/exam.hpp",
                           "chapters/01-vectors/exam.md",
                           "chapters/01-vectors/exam.hpp",
                           "chapters/01-vectors/exam.svg",
                           "chapters/01-vectors/examples/exam.cu",
                           "chapters/01-vectors/vector_add/mine.cu",
                           "chapters/01-vectors/vector_add/cases.cpp~",
                           "starter/01-vectors/exam.cu",
                           "starter/01-vectors/vector_add.cu.backup-1",
                           "tests/harness/exam.cu",
                           "tests/harness/api/exam.hpp",
                           "tools/cli/exam.cpp",
                           "tools/cli/launcher/exam.sh",
                           "tools/cli/grades.csv",
                           "tools/trace/exam.html"}) {
    write(file, "private");
  }
  append("chapters/01-vectors/CMakeLists.txt", "# A private remark.\n");
  write("starter/01-vectors/vector_add.cu", read("solutions/01-vectors/vector_add.cu"));
  fs::remove(root / "starter/01-vectors/hello_threads.cu");

  fs::remove_all(out);
  fs::create_directory(out);  // An empty folder is filled.
  REQUIRE(hand_out(only("vectors")) == "");
  CHECK((snapshot(out) == clean));
}

TEST_CASE_FIXTURE(Checkout, "the course file gives the title and points, and nothing else") {
  write("course.yml",
        "format: 1\ntitle: GPU 101\nseed: 987654321\nexercises:\n"
        "- {name: matrix_add, points: 7, extra_cases: [13x1987]}\n"
        "- {name: vector_add, points: 2.5}\n");
  HandoutOptions options;
  options.course_file = root / "course.yml";
  REQUIRE(hand_out(options) == "");
  auto files = snapshot(out);
  CHECK(files["README.md"].starts_with("# GPU 101\n"));
  CHECK(contains(files["README.md"], "| Add two vectors | 2.5 |"));
  CHECK(contains(files["README.md"], "| 9.5 |"));
  CHECK(contains(files["chapters/02-matrices/CMakeLists.txt"], "POINTS 7)"));
  CHECK_FALSE(contains(files["chapters/02-matrices/CMakeLists.txt"], "matrix_add_pairs"));
  for (const auto& entry : files) {
    INFO(entry.first);
    CHECK_FALSE((contains(entry.second, "987654321") || contains(entry.second, "13x1987")));
  }
}

TEST_CASE_FIXTURE(Checkout, "an answer in a file that is handed out stops it") {
  const std::string lesson = "chapters/01-vectors/README.md";
  append(lesson, read("solutions/04-transpose/transpose_tiled.cu"));
  const std::string said = hand_out(only("01"));
  CHECK(contains(said, lesson + ':'));
  CHECK(contains(said, "solutions/04-transpose/transpose_tiled.cu"));
  CHECK_FALSE(fs::exists(out.parent_path()));

  HandoutOptions options = only("01");
  options.allowed = {lesson};
  // Comments do not count towards a fingerprint, so this passes for the starter.
  const std::string pristine = "chapters/01-vectors/vector_add/pristine.txt";
  const std::string starter = read(pristine);
  for (const std::string& line : support::split_lines(read("solutions/01-vectors/vector_add.cu"))) {
    append(pristine, "// " + line + '\n');
  }
  CHECK(contains(hand_out(options), "starter/01-vectors/vector_add.cu:"));
  write(pristine, starter);
  CHECK(hand_out(options) == "");

  fs::remove_all(out);
  append("chapters/01-vectors/vector_add/bench.cu", "#include \"right/float4_on_a_stream.cu\"\n");
  CHECK(contains(hand_out(options), "which is not handed out"));
}

TEST_CASE_FIXTURE(Checkout, "nothing is overwritten, and nothing is left half-written") {
  write(out / ".hidden", "mine");
  write(parent.path("file"), "mine");
  const auto before = snapshot(parent.path());
  for (const auto& [folder, reason] :
       std::map<fs::path, std::string>{{out, "is not empty"},
                                       {root, "is not empty"},
                                       {parent.path("file"), "is not a folder"},
                                       {parent.path("file/below"), "cannot write"},
                                       {parent.path("made") / std::string(300, 'x'), "too long"},
                                       {root / "chapters/copy", "own files"}}) {
    HandoutOptions options = only("01");
    options.folder = folder;
    const std::string said = hand_out(options);
    INFO(folder, said);
    CHECK(contains(said, reason));
  }
  CHECK((snapshot(parent.path()) == before));
}

TEST_SUITE_END();
