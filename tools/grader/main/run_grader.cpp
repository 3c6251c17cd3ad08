#include "grader/main/run_grader.hpp"

#include <fmt/format.h>
#include <malloc.h>
#include <sys/prctl.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <filesystem>

#include "bench/run_bench.hpp"
#include "bench/run_profile.hpp"
#include "grader/export_case.hpp"
#include "grader/gpu.hpp"
#include "grader/grade.hpp"
#include "grader/json.hpp"
#include "grader/selftest.hpp"
#include "grader/trace/run_trace.hpp"
#include "grader/verdict_text.hpp"
#include "support/interrupt.hpp"

namespace harness {
namespace {

constexpr int fault_status = 2;

int run_command(const std::filesystem::path& program, const std::vector<std::string>& arguments) {
  const Manifest manifest =
      read_manifest(program.parent_path().parent_path() / "manifest.json", program.filename());
  const Options options = parse_options(arguments, manifest.exercise);
  if (options.help) {
    fmt::print("{}", usage);
    return 0;
  }
  if (!options.selftest.empty()) return run_selftest(manifest, options);
  if (!options.trace_page.empty()) return run_trace(manifest, options);
  if (!options.export_for.empty()) return export_case(manifest, options);
  if (!options.profiled_card.empty()) return run_profile(manifest, options);
  if (options.bench) return run_bench(manifest, options);

  const Verdict verdict = grade(manifest, options);
  const std::string text = verdict_text(verdict, manifest);
  fmt::print("{}", options.json ? verdict_json(verdict, manifest, text) : text);
  return exit_status(verdict.status());
}

}  // namespace

int run_grader(int argc, char** argv) {
  const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe");
  const std::string name = program.filename();
  // Cases pass through many large strings. Memory that is kept needs no new page faults.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
  support::catch_interrupts();
  // If the caller ignores SIGCHLD, children vanish without their exit status.
  std::signal(SIGCHLD, SIG_DFL);
  try {
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    if (std::ranges::count(arguments, "--confine") > 0) {
      prctl(PR_SET_PDEATHSIG, SIGTERM);  // Nothing untrusted outlives a `grade` that is killed.
      // Every user can read a command line in /proc, and this one holds the seed.
      for (int index = 1; index < argc; ++index)
        std::memset(argv[index], 0, std::strlen(argv[index]));
    }
    const int status = run_command(program, arguments);
    if (std::fflush(stdout) != 0) throw support::cannot_write("the result");
    return status;
  } catch (const support::Interrupted&) {
    support::die_if_interrupted();
  } catch (const NoGpu& error) {
    fmt::print(stderr, "{}: {}\n", name, error.what());
    return skipped_status;
  } catch (const std::logic_error& error) {
    fmt::print(stderr, "{}: the exercise is faulty, not the answer: {}\n", name, error.what());
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}: {}\n", name, error.what());
  }
  return fault_status;
}

}  // namespace harness
