#include <doctest/doctest.h>

#include "support/starter.hpp"
#include "support/text.hpp"
#include "tiny_checkout.hpp"

using support::contains;

namespace {

// A course of one exercise, whose starter somebody has answered.
struct UsedCheckout : Checkout {
  UsedCheckout() {
    add_to_cmake("include(tools/cmake/Install.cmake)");
    write("book/chapters/01-a/add/task.hpp", "");
    write("book/chapters/01-a/add/pristine.txt", "TODO");
    write("book/starter/01-a/add.cu", "an answer");
    write("book/starter/01-a/add.cu.backup-1", "an older answer");
    write("book/solutions/01-a/add.cu", "the solution");
    write("book/docs/a [b]; c.md", "");
    write("book/course.yml", "a private seed");
    environment["XDG_CACHE_HOME"] = path / "cache";
  }

  void succeed(const std::string& line) const {
    const ShellResult result = shell(line);
    INFO(line, ": ", result.out, result.err);
    REQUIRE(result.status == 0);
  }

  void install() const { succeed("cmake -S book -B b && cmake --install b --prefix 'a prefix'"); }

  ShellResult installed(const std::string& line) const {
    return shell("exec </dev/null; PATH=$PWD/'a prefix'/bin:$PATH; " + line);
  }

  bool has(const std::string& file) const { return cli::fs::exists(path / file); }
};

}  // namespace

TEST_SUITE_BEGIN("install");

TEST_CASE_FIXTURE(UsedCheckout, "init hands out starters, and never replaces a student's file") {
  write("copy/README.md", "mine");
  write("book/README.md", "the course's");
  succeed("book/workbook init copy");
  CHECK(read("copy/starter/01-a/add.cu") == "TODO");
  CHECK(read("copy/README.md") == "mine");
  CHECK_FALSE(has("copy/starter/01-a/add.cu.backup-1"));
  CHECK_FALSE(has("copy/course.yml"));
  CHECK_FALSE(has("book/.workbook"));

  write("copy/starter/01-a/add.cu", "my answer");
  succeed("rm -r copy/solutions && book/workbook init copy && copy/workbook init copy");
  CHECK(read("copy/starter/01-a/add.cu") == "my answer");
  CHECK(read("copy/solutions/01-a/add.cu") == "the solution");
  CHECK(shell("copy/workbook --version").out == "workbook 1.2.3\n");
}

TEST_CASE_FIXTURE(UsedCheckout, "init refuses what cannot become a working copy") {
  write("project/CMakeLists.txt", "mine");
  const std::map<std::string, std::string> reasons = {
      {"", "one folder"},
      {"''", "one folder"},
      {"--force", "one folder"},
      {"project", "its own CMakeLists.txt"},
      {"project/CMakeLists.txt", "is a file"},
      {"project/CMakeLists.txt/below", "cannot write"}};
  for (const auto& reason : reasons) {
    const ShellResult result = shell("book/workbook init " + reason.first);
    INFO(reason.first, ": ", result.err);
    CHECK(result.status == 2);
    CHECK(contains(result.err, reason.second));
  }
  CHECK(shell("ls -A project; cat project/*").out == "CMakeLists.txt\nmine");
}

TEST_CASE_FIXTURE(UsedCheckout, "the archive holds the tracked course, and nothing else") {
  if (shell("git --version").status != 0) return;
  succeed("git init -q book && git -C book add .");
  write("book/chapters/01-a/exam.txt", "");
  const ShellResult packed = shell("cmake -S book -B b && cmake --build b --target package");
  INFO(packed.out, packed.err);
  CHECK(contains(packed.out + packed.err, "chapters/01-a/exam.txt"));
  CHECK_FALSE(has("b/CPackSourceConfig.cmake"));

  succeed("tar xf b/cuda-workbook-1.2.3.tar.gz && cuda-workbook-1.2.3/bin/workbook init copy");
  const std::string files = shell("tar tf b/cuda-workbook-1.2.3.tar.gz").out;
  for (const char* name : {"exam.txt", "course.yml", "backup", ".git/", ".workbook"}) {
    CHECK_MESSAGE(!contains(files, name), name);
  }
  CHECK(shell("grep -r answer cuda-workbook-1.2.3/share/*/course/starter").status == 1);
  CHECK(has("copy/docs/a [b]; c.md"));
}

TEST_CASE_FIXTURE(UsedCheckout,
                  "a new install leaves no solution of an old one, and loses no work") {
  install();
  succeed("rm -r book/solutions");
  install();
  CHECK_FALSE(has("a prefix/share/cuda-workbook/course/solutions"));
  write("a prefix/share/cuda-workbook/course/.workbook/progress.json", "kept");
  CHECK(contains(shell("cmake --install b --prefix 'a prefix'").err, "working copy"));
  CHECK(read("a prefix/share/cuda-workbook/course/.workbook/progress.json") == "kept");
}

TEST_CASE_FIXTURE(UsedCheckout, "the installed command is the launcher of the user's own copy") {
  install();
  succeed("rm -r book b && chmod -R a-w 'a prefix'");
  CHECK(installed("workbook init 'a copy'").status == 0);
  succeed("chmod -R u+w 'a prefix' && mv 'a copy' moved && cp -a moved submission");
  CHECK(shell("find moved ! -perm -u+w").out.empty());
  const ShellResult below = installed("cd moved/starter && workbook 'a  b'");
  CHECK(below.out == "starter [a  b] \n");
  CHECK(below.status == 1);
  CHECK_FALSE(has("cache"));

  write("submission/workbook", "#!/bin/sh\necho ran\n");
  const ShellResult foreign = installed("cd submission && workbook grade .");
  CHECK(foreign.status == 2);
  CHECK(foreign.out.empty());
}

TEST_CASE_FIXTURE(UsedCheckout, "outside a working copy it builds in the cache, and only once") {
  install();
  for (const std::string words : {"", "check add", "reset add", "new 01-a/b"}) {
    CHECK_MESSAGE(contains(installed("workbook " + words).err, "workbook init"), words);
  }
  CHECK(contains(installed("workbook --help").out, "init DIR"));
  CHECK(installed("workbook --version").out == "workbook 1.2.3\n");
  CHECK_FALSE(has("cache"));

  CHECK(installed("workbook run a.cu").out == "my work [run] \n");
  const ShellResult moved = shell(
      "mv 'a prefix' b/c && ln -s b/c/bin/workbook w && ./w check add --file a.cu </dev/null");
  CHECK(moved.out == "my work [check] \n");
  CHECK(moved.err.empty());
  CHECK(shell("find b/c -name .workbook").out.empty());
}

TEST_CASE_FIXTURE(Folder, "the program has the launcher's version, and its init") {
  cli::fs::create_symlink(BUILD_FOLDER "/workbook", path / "workbook");
  const std::string launcher = support::shell_word(SOURCE_FOLDER "/workbook");
  CHECK(shell("./workbook --version").out == shell(launcher + " --version").out);
  REQUIRE(shell("./workbook init copy").status == 0);
  for (const auto& exercise :
       support::read_manifest(cli::fs::path(BUILD_FOLDER) / "manifest.json").exercises) {
    const auto copy = path / "copy" / exercise.task.lexically_relative(SOURCE_FOLDER);
    if (!cli::fs::exists(copy.parent_path() / "pristine.txt")) continue;
    const std::string starter = read("copy" / exercise.starter.lexically_relative(SOURCE_FOLDER));
    CHECK_MESSAGE(support::is_original_starter(exercise, starter), exercise.name);
  }
  CHECK(contains(read("copy/starter/01-vectors/vector_add.cu"), "TODO"));
}

TEST_SUITE_END();
