#include <doctest/doctest.h>

#include "support/manifest.hpp"
#include "support/text.hpp"
#include "tiny_checkout.hpp"

using support::contains;
namespace fs = cli::fs;

TEST_SUITE_BEGIN("launcher");

TEST_CASE_FIXTURE(Checkout, "the command keeps its folder, arguments, input, output and status") {
  const ShellResult first = shell("echo input | book/workbook 'a  b'");
  INFO(first.err);
  CHECK(first.status == 1);
  CHECK(first.out == "my work [a  b] input\n");
  CHECK(contains(first.err, "Building"));
  CHECK_FALSE(contains(first.err, "noise"));
  CHECK(contains(read("book/.workbook/setup.log"), "noise"));

  CHECK(shell("ln -s book/workbook link && ./link").err.empty());
  CHECK(builds() == 1);
  shell("touch -d 2000-01-01 book/.workbook/build/built.stamp && book/workbook");
  CHECK(builds() == 2);

  // The editor's file is renewed only if it is the launcher's own.
  CHECK(read("book/compile_commands.json") == "-DWORKBOOK_EDITOR");
  for (const std::string old : {"-DWORKBOOK_EDITOR, long ago", "the user's"}) {
    write("book/compile_commands.json", old);
    shell("touch -d 2000-01-01 book/compile_commands.json && book/workbook");
    CHECK((read("book/compile_commands.json") == old) == (old == "the user's"));
  }
}

TEST_CASE_FIXTURE(Checkout,
                  "help builds nothing, and a copy without instructors' commands hides them") {
  shell("rm -rf book/tools/instructor");
  const std::string help = shell("book/workbook --help").out;
  CHECK(contains(help, "selftest"));
  CHECK_FALSE(contains(help, "gradescope"));
  CHECK(contains(shell("book/workbook run -h").out, "--optimized"));
  CHECK_FALSE(fs::exists(path / "book/.workbook"));
}

TEST_CASE_FIXTURE(Folder, "editors get a CUDA command for every starter and solution") {
  const fs::path build = BUILD_FOLDER;
  std::map<fs::path, std::string> commands;
  for (const auto& entry : nlohmann::json::parse(read(build / "editor/compile_commands.json"))) {
    commands[entry.at("file").get<std::string>()] = entry.at("arguments").dump();
  }
  for (const auto& exercise : support::read_manifest(build / "manifest.json").exercises) {
    CHECK(contains(commands[exercise.starter], "--cuda-path="));
    CHECK(contains(commands[exercise.solution], "--cuda-path="));
  }
}

TEST_CASE_FIXTURE(Checkout, "two terminals set up once, and a moved checkout sets up again") {
  CHECK(shell("book/workbook a & book/workbook a; wait").out == "my work [a] \nmy work [a] \n");
  CHECK(builds() == 1);
  write("book/.workbook/progress.json", "kept");
  CHECK(shell("mv book moved && moved/workbook a").out == "my work [a] \n");
  CHECK(read("moved/.workbook/progress.json") == "kept");
}

TEST_CASE_FIXTURE(Checkout, "a build that fails says why, and is tried again") {
  const std::string build = read("book/tools/build.sh");
  write("book/tools/build.sh", build + "; test -f ../../../mended || { echo disk full; exit 1; }");
  const ShellResult failed = shell("book/workbook");
  CHECK(failed.status == 2);
  CHECK(failed.out.empty());
  CHECK(contains(failed.err, "disk full"));
  write("mended", "");
  CHECK(shell("book/workbook a").out == "my work [a] \n");
  CHECK(builds() == 2);
}

TEST_CASE_FIXTURE(Checkout, "what is missing is named, and a broken install is never trusted") {
  write("bin/cmake", "#!/bin/sh\necho cmake version 3.9.6\n");
  write("bin/micromamba", "#!/bin/sh\nmkdir -p \"$4\"; echo >>installs; echo no network; exit 1\n");
  environment["WORKBOOK_TOOLCHAIN"] = "";
  for (int attempt = 0; attempt < 2; ++attempt) {
    const ShellResult result = shell("PATH=$PWD/bin:$PATH book/workbook");
    CHECK(result.status == 2);
    CHECK(contains(result.err, "CMake 3.25 or later"));
    CHECK(contains(result.err, "no network"));
  }
  CHECK(read("installs").size() == 2);
}

TEST_SUITE_END();
