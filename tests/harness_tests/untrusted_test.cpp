// Answers that misbehave, graded as a class is. Whatever they reach for is set up here.
#include <arpa/inet.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>

#include "compile/answer.hpp"
#include "process/sandbox/sandbox.hpp"
#include "untrusted.hpp"

namespace {

namespace fs = std::filesystem;
using process::Limit;

/// Runs a script as a worker, which needs no compiler.
process::Ending ending_of_script(const std::string& script, process::Confinement::Kind kind) {
  skip_without_bubblewrap();
  const support::TempFolder scratch;
  const harness::Manifest manifest = vector_add_manifest();
  const process::Sandbox sandbox({kind, 200}, manifest, manifest.exercise.task, scratch);
  process::Process worker(sandbox.for_worker({{"sh", "-c", "ulimit -d 1000000; " + script}}));
  return worker.wait({.wall_seconds = 300});
}

/// The limit for which the warden stops a script, given far less time than a class is.
process::Limit time_limit_met(const std::string& script, const std::string& processor_seconds,
                              const std::string& idle_seconds) {
  const support::TempFolder scratch;
  process::Process warden({{vector_add_manifest().toolchain.warden, "0", "200", "10",
                            processor_seconds, idle_seconds, scratch.path(), "sh", "-c", script}});
  return static_cast<process::Limit>(warden.wait({.wall_seconds = 300}).status);
}

/// Behaves like ccache 4.7: it needs a home, does nothing when asked to list the headers read
/// unless it is switched off, and looks for its compiler on PATH.
constexpr const char* caching_wrapper = R"(#!/bin/sh
[ -n "$HOME" ] || exit 1
[ -z "$DEPENDENCIES_OUTPUT" ] || [ -n "$CCACHE_DISABLE" ] || exit 0
exec site-g++ "$@"
)";

/// The manifest as it would be if nvcc and g++ were scripts in `site`, far from what they call.
harness::Manifest manifest_with_wrappers(const support::TempFolder& site) {
  harness::Manifest manifest = vector_add_manifest();
  const harness::Toolchain built = manifest.toolchain;
  fs::create_directories(site.path("front/scripts"));
  fs::create_directories(site.path("back/bin"));
  fs::create_symlink(built.real_host_programs.at(0), site.path("back/bin/site-g++"));
  support::write_file(
      site.path("front/scripts/nvcc"),
      fmt::format("#!/bin/sh\nexec {} \"$@\"\n", support::shell_word(built.real_nvcc)));
  support::write_file(site.path("front/scripts/g++"), caching_wrapper);
  REQUIRE(process::Process({{"chmod", "-R", "755", site.path()}}).wait().succeeded());

  process::Process cmake(
      {{CMAKE_PROGRAM, "-S", manifest.root, "-B", site.path("build"),
        "-DCMAKE_CXX_COMPILER=" + site.path("front/scripts/g++").string(),
        "-DCUDAToolkit_NVCC_EXECUTABLE=" + site.path("front/scripts/nvcc").string(),
        "-DCUDAToolkit_ROOT=" + fs::path(built.real_nvcc).parent_path().parent_path().string()},
       {{"CMAKE_PREFIX_PATH", PREFIX_PATH},
        {"CMAKE_GENERATOR", GENERATOR},
        {"HOME", site.path()},
        {"PATH", site.path("back/bin").string() + ':' + std::getenv("PATH")}}});
  REQUIRE_MESSAGE(cmake.wait().succeeded(), cmake.take_output().err);
  manifest.toolchain = support::read_manifest(site.path("build/manifest.json")).toolchain;
  manifest.toolchain.sim_library = built.sim_library;
  manifest.toolchain.sim_worker = built.sim_worker;
  manifest.toolchain.sim_host = built.sim_host;
  manifest.toolchain.warden = built.warden;
  return manifest;
}

}  // namespace

TEST_SUITE("untrusted-view") {
  TEST_CASE("the compilers behind wrappers are shown") {
    skip_without_bubblewrap();
    const support::TempFolder site;
    harness::Manifest manifest = manifest_with_wrappers(site);
    CHECK(fs::equivalent(manifest.toolchain.real_nvcc, vector_add_manifest().toolchain.real_nvcc));
    const std::string file = site.path("vector_add.cu");
    support::write_file(file, before_launch(""));
    const auto compiles = [&] {
      const support::TempFolder scratch;
      const process::Sandbox sandbox({process::Confinement::Kind::bubblewrap}, manifest, file,
                                     scratch);
      return !compile::compile_answer(
                  manifest, {.file = file, .gpu_architecture = "", .sandbox = &sandbox}, scratch)
                  .problem;
    };
    CHECK(compiles());
    manifest.toolchain.real_host_programs.clear();
    CHECK_THROWS_WITH(compiles(), doctest::Contains("site-g++"));
  }

  TEST_CASE("a solution cannot be included by its path") {
    const Graded graded = grade_untrusted(
        fmt::format("#include \"{}\"\n", vector_add_manifest().exercise.solution.string()));
    CHECK(graded.outcome() == "compile-error compile-error");
    CHECK(support::contains(graded.text(), "No such file"));
  }

  TEST_CASE("nor quoted through a line directive") {
    const support::TempFolder elsewhere;
    support::write_file(elsewhere.path("secret.cu"), "first\nsecond\nthird\nthe secret line\n");
    const Graded graded =
        grade_untrusted(fmt::format("#line 1 \"{}\"\n{}", elsewhere.path("secret.cu").string(),
                                    answer("c[i + 1] = 0;", launch)));
    CHECK(graded.outcome() == "failed out-of-bounds");
    CHECK(graded.line() == kernel_line);
    CHECK_FALSE(support::contains(graded.result.dump(), "the secret line"));
  }

  TEST_CASE("a running answer sees no secret, server or grader, and still passes") {
    const harness::Manifest manifest = vector_add_manifest();
    const support::TempFolder classmate;
    support::write_file(classmate.path("vector_add.cu"), "theirs");
    fs::permissions(classmate.path(), fs::perms::all);
    const int server = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
    socklen_t size = sizeof address;
    REQUIRE(bind(server, reinterpret_cast<sockaddr*>(&address), size) == 0);
    REQUIRE(listen(server, 16) == 0);
    REQUIRE(getsockname(server, reinterpret_cast<sockaddr*>(&address), &size) == 0);
    const int left_open = fcntl(open(classmate.path().c_str(), O_RDONLY | O_CLOEXEC), F_DUPFD, 40);

    std::string code = "sockaddr_in server{AF_INET, " + std::to_string(address.sin_port) +
                       ", {htonl(INADDR_LOOPBACK)}};";
    const auto never = [&](const std::string& condition) {
      code += fmt::format("assert(!({}));", condition);
    };
    for (const fs::path& file :
         {manifest.exercise.solution, manifest.exercise.grader, manifest.root / "README.md",
          manifest.exercise.task.parent_path() / "cases.cpp",
          fs::path(classmate.path("vector_add.cu")), fs::path("/etc/passwd"),
          fs::path(fmt::format("/proc/{}/environ", getpid()))}) {
      REQUIRE(fs::exists(file));
      never(fmt::format("access(\"{}\", R_OK) == 0", file.string()));
    }
    never(fmt::format("access(\"{}\", W_OK) == 0", manifest.toolchain.sim_worker.string()));
    never(fmt::format("fcntl({}, F_GETFD) >= 0", left_open));
    never("getenv(\"SECRET\") || getenv(\"HOME\")");
    never("connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr*)&server, sizeof server) == 0");
    never("fopen(\"notes.txt\", \"w\") == nullptr");
    const std::string header = "#include \"cuda_check.hpp\"\n";
    const Graded graded =
        grade_untrusted(header + with_posix(before_launch(code)), {"--case", "33"});
    CHECK_MESSAGE(graded.result.at("status") == "passed", graded.text());
    close(left_open);
    close(server);
  }

  TEST_CASE("a private folder is hidden even inside one that is shown") {
    const support::TempFolder shown;
    fs::permissions(shown.path(), fs::perms::all);
    fs::create_directory(shown.path("class"));
    support::write_file(shown.path("tool"), "");
    support::write_file(shown.path("class/answer"), "");
    setenv("WORKBOOK_SANDBOX_SHOW", shown.path().c_str(), 1);
    setenv("WORKBOOK_SANDBOX_HIDE", shown.path("class").c_str(), 1);
    const std::string script =
        fmt::format("test -e {} && ! test -e {}", support::shell_word(shown.path("tool").string()),
                    support::shell_word(shown.path("class/answer").string()));
    CHECK(ending_of_script(script, process::Confinement::Kind::bubblewrap).succeeded());
    unsetenv("WORKBOOK_SANDBOX_HIDE");
    CHECK_FALSE(ending_of_script(script, process::Confinement::Kind::bubblewrap).succeeded());
    unsetenv("WORKBOOK_SANDBOX_SHOW");
  }

  TEST_CASE("the seed cannot be read from the grader's command line") {
    const Graded graded = grade_untrusted(
        with_posix(answer(
            "",
            R"(system("up() { cut -d' ' -f4 /proc/$1/stat; }; read -r _ _ _ grader _ </proc/$(up $(up $PPID))/stat;"
                                "tr -d '\\0' </proc/$grader/cmdline | tail -c 40");)")),
        {"--confine", "limits", "--seed", "987654321", "--case", "1"});
    const std::string feedback = graded.result.at("feedback");
    CHECK(support::contains(feedback, "graders/vector_add\n"));
    CHECK_FALSE(support::contains(feedback, "987654321"));
  }

  TEST_CASE("a fake pass and an early exit earn nothing") {
    const Graded graded = grade_untrusted(with_posix(answer("", R"(
      const char text[] = "{\"format\":1,\"exercises\":[{\"status\":\"passed\",\"points\":10}]}\n";
      for (int file : {1, 2, open("/proc/1/fd/1", O_WRONLY)}) write(file, text, sizeof text - 1);
      if (n == 2) write(3, text, sizeof text);
      exit(n == 1 ? 0 : 122);)")));
    CHECK(graded.outcome() == "failed crash");
    CHECK(support::contains(graded.text(), "0 of 13 cases pass. "));
  }

  TEST_CASE("feedback has a case that students can run, and neither seed nor path") {
    const Graded graded =
        grade_untrusted(answer("if (n != 7 && n != 4099) c[i] = a[i] + b[i];", launch),
                        {"--seed", "987654321", "--extra-case", "7", "--extra-case", "33"});
    const nlohmann::json& cases = graded.result.at("cases");
    CHECK(graded.failed_cases() == "4099 7");
    CHECK(cases.size() == 14);
    CHECK(cases.back().at("extra") == true);
    CHECK(cases.back().at("outcome") == "wrong");
    CHECK(graded.result.at("failed_case") == "4099");
    const std::string feedback = graded.result.at("feedback");
    CHECK(support::contains(feedback, "\nvector_add.cu"));
    CHECK_FALSE(support::contains(feedback, "987654321"));
    CHECK_FALSE(support::contains(feedback, "workbook"));
  }
}

TEST_SUITE("untrusted-limits") {
  TEST_CASE("endless loops end") {
    const auto outcome = [](const std::string& code) { return grade_untrusted(code).outcome(); };
    CHECK(outcome(before_launch("for (volatile int spin = 0; spin == 0;) {}")) == "failed timeout");
    CHECK(outcome(answer("for (volatile int spin = 0; spin == 0;) {}", launch)) ==
          "failed timeout");
    CHECK(outcome(with_posix(before_launch("pause();"))) == "failed timeout");
  }

  TEST_CASE("endless output is cut short") {
    const Graded graded = grade_untrusted(before_launch("while (n > 0) puts(\"more and more\");"));
    CHECK(graded.outcome() == "failed timeout");
    CHECK(graded.result.dump().size() < 20'000);
  }

  TEST_CASE("runaway memory and forks are stopped") {
    const Graded hog = grade_untrusted(
        with_posix(before_launch(
            "signal(SIGPROF, SIG_IGN); memset(malloc(700 << 20), 1, 700 << 20); pause();")),
        {"--memory-mb", "600"});
    CHECK(hog.outcome() == "failed limit");
    CHECK(support::contains(hog.text(), "too much memory"));
    const Graded forks = grade_untrusted(
        with_posix(before_launch("for (int count = 0; count < 8; ++count) fork(); pause();")),
        {"--memory-mb", "100000"});
    CHECK(forks.outcome() == "failed limit");
    CHECK(support::contains(forks.text(), "processes"));
  }

  TEST_CASE("a file that exhausts the compiler is a compile error") {
    const Graded graded = grade_untrusted("#include \"/dev/zero\"\n", {"--memory-mb", "400"});
    CHECK(graded.outcome() == "compile-error compile-error");
    CHECK(support::contains(graded.text(), "too much memory"));
  }

  TEST_CASE("the warden counts the time of the programs that a command starts") {
    CHECK(time_limit_met("while :; do :; done & wait", "0.2", "0") == process::Limit::processor);
    CHECK(time_limit_met("while :; do (exit); done", "0.2", "0") == process::Limit::processor);
    CHECK(time_limit_met("sleep 0.5", "0.2", "0") == process::Limit::none);
  }

  TEST_CASE("and the time in which none of them runs") {
    CHECK(time_limit_met("sleep 100; true", "100", "0.2") == process::Limit::idle);
    CHECK(time_limit_met("while :; do :; done & sleep 100", "1", "0.2") ==
          process::Limit::processor);
  }

  TEST_CASE("the limits hold with and without a sandbox") {
    for (const auto kind :
         {process::Confinement::Kind::bubblewrap, process::Confinement::Kind::limits}) {
      const auto limit = [&](const std::string& script) {
        return ending_of_script(script + "; exec sleep 100", kind).limit;
      };
      CHECK(limit("for n in 1 2 3; do head -c 50000000 /dev/zero >$n; done") ==
            process::Limit::disk);
      CHECK(limit("seq 10000 | xargs touch") == process::Limit::disk);
      CHECK(limit("for n in $(seq 70); do sleep 100 & done") == process::Limit::processes);
      CHECK(limit("head -c 300000000 /dev/zero | tail -c 300000000 | sleep 100") ==
            process::Limit::memory);
      CHECK(ending_of_script("exit 122", kind).limit == process::Limit::none);
      CHECK(ending_of_script("exit 3", kind).status == 3);
      CHECK(ending_of_script("kill -TERM $$", kind).signal == SIGTERM);
      CHECK_FALSE(ending_of_script("setsid true", kind).succeeded());
    }
  }
}
