#include "fuzzing.hpp"

#include <doctest/doctest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <sstream>

#include "process/memory_cap.hpp"
#include "process/spawn.hpp"

std::uint64_t Dice::awkward_number() {
  constexpr std::array bits{0, 1, 2, 5, 8, 10, 16, 22, 24, 31, 32, 40, 63};
  const std::uint64_t number = (std::uint64_t{1} << pick(bits)) + below(3) - 1;
  return one_in(5) ? 0 - number : number;
}

int status_in_child(const std::function<int()>& work) {
  constexpr unsigned most_seconds = 30;
  constexpr std::uint64_t most_mb = 1024;
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child == 0) {
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT})
      std::signal(signal, SIG_DFL);
    alarm(most_seconds);
    // An exception must not reach the copy of the test runner.
    [&]() noexcept { _exit(work()); }();
  }
  REQUIRE(child > 0);
  const process::MemoryCap cap(child, [] { return most_mb; });
  int status = 0;
  waitpid(child, &status, 0);
  return process::ending_from(status).status;
}

void for_each_seed(std::uint64_t count, const std::function<void(std::uint64_t)>& round) {
  std::uint64_t first = 0;
  if (const char* wanted = std::getenv("WORKBOOK_FUZZ_SEEDS"))
    std::istringstream(wanted) >> first >> count;
  for (std::uint64_t seed = first; seed < first + count; ++seed) {
    CAPTURE(seed);
    round(seed);
  }
}
