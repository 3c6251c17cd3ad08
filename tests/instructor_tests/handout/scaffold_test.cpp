#include "scaffold/scaffold.hpp"

#include <nlohmann/json.hpp>

#include "checkout.hpp"
#include "process/process.hpp"
#include "support/course_headers.hpp"
#include "support/starter.hpp"

using namespace instructor;
using support::contains;

namespace {

process::Captured run_cmake(const Checkout& checkout, const fs::path& source,
                            const std::string& variant) {
  const support::Toolchain& tools = checkout.workspace.manifest.toolchain;
  return process::run_captured(
      {{built_workspace().cmake, "-S", source, "-B", checkout.parent.path("build"),
        "-DWORKBOOK_SELFTEST=ON", "-DWORKBOOK_VARIANT=" + variant,
        "-DCMAKE_CXX_COMPILER=" + tools.host_compiler,
        std::string("-DCMAKE_PREFIX_PATH=") + PREFIX_PATH,
        "-DCUDAToolkit_NVCC_EXECUTABLE=" + tools.nvcc,
        "-DCUDAToolkit_ROOT=" + fs::path(tools.nvcc).parent_path().parent_path().string()}});
}

/// A checkout with the new exercise `scaffolded`. Its grader was built from the same template, and
/// runs on the simulator that is built already.
struct Scaffolded : Checkout {
  Scaffolded() {
    new_command(workspace, {"98-extra-topic/scaffolded", "Say \"why\" (or not)", 7});
    const std::string folder = root / "chapters/98-extra-topic/scaffolded/";
    auto manifest = nlohmann::json::parse(read(BUILD_FOLDER "/manifest.json"));
    manifest["root"] = root;
    manifest["werror"] = true;
    manifest["exercises"] = {{{"name", "scaffolded"},
                              {"chapter", "98-extra-topic"},
                              {"title", "Say \"why\" (or not)"},
                              {"points", 7},
                              {"target", "grade_scaffolded"},
                              {"grader", grader},
                              {"starter", root / starter},
                              {"solution", root / "solutions/98-extra-topic/scaffolded.cu"},
                              {"task", folder + "task.hpp"},
                              {"hints", folder + "hints.md"},
                              {"lesson", root / "chapters/98-extra-topic/README.md"}}};
    write("manifest.json", manifest.dump());
    fs::create_directory(grader.parent_path());
    fs::copy(SCAFFOLD_GRADER, grader);
    workspace.manifest = support::read_manifest(root / "manifest.json");
    workspace.cmake = "true";
    workspace.build_folder = root / "graders";
  }

  fs::path grader = root / "graders/scaffolded";
  fs::path starter = "starter/98-extra-topic/scaffolded.cu";
};

}  // namespace

TEST_SUITE_BEGIN("scaffold");

TEST_CASE_FIXTURE(Scaffolded, "a new exercise passes its self-tests") {
  const fs::path folder = root / "chapters/98-extra-topic/scaffolded";
  for (const std::vector<std::string>& arguments : std::vector<std::vector<std::string>>{
           {grader, "--selftest", "starter"},
           {grader, "--selftest", "right", "--solution"},
           {grader, "--selftest", "right", "--file", folder / "right/grid_stride.cu"},
           {grader, "--selftest", "wrong", "--file", folder / "wrong/no_guard.patch"}}) {
    const process::Captured result = process::run_captured({arguments});
    INFO(result.out);
    CHECK(result.status == 0);
  }
  CHECK_FALSE(fs::exists(folder / "pristine.txt"));
  CHECK(read("chapters/98-extra-topic/README.md").starts_with("# Chapter 98. Extra topic\n"));
}

TEST_CASE_FIXTURE(Scaffolded, "its handout configures, with the starter's tests alone") {
  REQUIRE(hand_out({}) == "");
  CHECK(contains(run_cmake(*this, out, "solution").out, "comes without solutions"));
  const process::Captured configured = run_cmake(*this, out, "starter");
  INFO(configured.out);
  REQUIRE(configured.status == 0);

  const support::Manifest declared = support::read_manifest(parent.path("build/manifest.json"));
  REQUIRE(declared.exercises.size() == 1);
  CHECK(declared.exercises[0].title == "Say \"why\" (or not)");
  CHECK(declared.exercises[0].points == 7);
  CHECK(support::is_original_starter(declared.exercises[0], read(starter)));
  const std::string tests =
      process::run_captured({{workspace.ctest, "--test-dir", parent.path("build"), "-N"}}).out;
  CHECK(contains(tests, "selftest.scaffolded.starter"));
  CHECK(contains(tests, "Total Tests: 3"));
}

TEST_CASE_FIXTURE(Scaffolded, "an edited starter is recorded, unless it is solved") {
  const std::string edited = read(starter) + "constexpr int more = 1;\n";
  write(starter, read("solutions/98-extra-topic/scaffolded.cu"));
  const auto before = snapshot(root / "chapters/98-extra-topic");
  CHECK(refresh_command(workspace, "scaffolded") == cli::Exit::code_problem);
  CHECK((snapshot(root / "chapters/98-extra-topic") == before));

  write(starter, edited);
  CHECK(refresh_command(workspace, "98-extra-topic/scaffolded") == cli::Exit::ok);
  CHECK(read("chapters/98-extra-topic/scaffolded/pristine.txt") == edited);
}

TEST_CASE_FIXTURE(Scaffolded, "an edited starter is handed out as it is, unless it is solved") {
  const std::string edited = read(starter) + "constexpr int more = 1;\n";
  write(starter, read("solutions/98-extra-topic/scaffolded.cu"));
  CHECK(contains(hand_out({}), "is not fit to hand out"));
  CHECK_FALSE(fs::exists(out));

  write(starter, edited);
  REQUIRE(hand_out({}) == "");
  CHECK(read(out / starter) == edited);
  CHECK(read(out / "chapters/98-extra-topic/scaffolded/pristine.txt") == edited);
}

TEST_CASE("the workbook's own exercises have their originals and their headers on record") {
  const support::Manifest manifest = built_workspace().manifest;
  if (!manifest.werror) return;  // An instructor's checkout may have exercises of its own.
  support::HeaderList present;
  for (const support::Exercise& exercise : manifest.exercises) {
    CHECK_MESSAGE(!support::is_being_written(exercise), exercise.name);
    support::add_to_header_list(present, exercise);
  }
  CHECK(support::read_file(manifest.root / "chapters" / support::header_list_name).value_or("") ==
        support::header_list_text(present));
}

TEST_CASE_FIXTURE(Checkout, "an exercise joins a chapter's declarations and its lesson's table") {
  const std::string declarations = read("chapters/04-transpose/CMakeLists.txt");
  new_command(workspace, {"4/a_test_exercise", "", 10});
  CHECK(read("chapters/04-transpose/CMakeLists.txt")
            .starts_with(declarations + "workbook_exercise(a_test_exercise TITLE \"A test exer"));
  CHECK(contains(read("chapters/04-transpose/README.md"),
                 "|\n| [a_test_exercise](a_test_exercise/task.hpp) | A test exercise |\n\n"));
}

TEST_CASE_FIXTURE(Checkout, "a bad name or title is refused, and changes nothing") {
  write("starter/01-vectors/stray.cu", "mine");
  write("solutions/97-blocked", "a file where a folder must go");
  const auto before = snapshot(root);
  for (const auto& [place, reason] :
       std::map<std::string, std::string>{{"sums", "is not CHAPTER/EXERCISE"},
                                          {"../../sums", "is not CHAPTER/EXERCISE"},
                                          {"../sums", "no chapter named '..'"},
                                          {"/sums", "no chapter named ''"},
                                          {"vectrs/sums", "Did you mean 01-vectors?"},
                                          {"01-vectros/sums", "another number"},
                                          {"96-vectors/sums", "another topic"},
                                          {"01/", "names a function"},
                                          {"01/..", "names a function"},
                                          {"01/2d", "names a function"},
                                          {"01/row-sums", "names a function"},
                                          {"01/a__b", "names a function"},
                                          {"01/" + std::string(41, 'a'), "more than 40"},
                                          {"01/switch", "keyword"},
                                          {"01/main", "uses that name"},
                                          {"01/output", "uses that name"},
                                          {"01/Matrix_Add", "02-matrices already has matrix_add"},
                                          {"01/clean", "target named clean"},
                                          {"01/help_text", "target named"},
                                          {"01/select", "C library"},
                                          {"01/erf", "C library"},
                                          {"01/atomicAdd", "already declares"},
                                          {"01/INT_MAX", "already declares"},
                                          {"01/stray", "already exists"},
                                          {"97-blocked/a_test_exercise", "cannot write"}}) {
    const NewOptions options{place, "", 10};
    const std::string said = refusal([&] { new_command(workspace, options); });
    INFO(place, ": ", said);
    CHECK(contains(said, reason));
  }
  for (const char* title : {"a;b", "two\nlines", " ", "${HOME}"}) {
    CHECK(contains(refusal([&] { new_command(workspace, {"01/sums", title, 10}); }), "--title"));
  }
  CHECK((snapshot(root) == before));
}

TEST_SUITE_END();
