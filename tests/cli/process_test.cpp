#include "process/process.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>

#include "process/cores.hpp"
#include "support/error.hpp"
#include "system/parallel.hpp"

using namespace cli;
using namespace support;

TEST_CASE("a command's output, environment and status arrive whole") {
  std::vector<std::string> lines;
  const process::Captured result = process::run_captured(
      {{"sh", "-c", R"(echo "$1"; echo "$WORD" >&2; cat; exit 3)", "-", "a  b"},
       {{"WORD", "hello"}}},
      [&](const std::string& line) { lines.push_back(line); });
  CHECK(result.status == 3);
  CHECK(result.out == "a  b\nhello\n");
  CHECK(lines == std::vector<std::string>{"a  b", "hello"});
  CHECK(process::run_captured({{"head", "-c", "1000000", "/dev/zero"}}).out.size() == 1000000);
}

TEST_CASE("a command can run in another folder") {
  CHECK(process::run_captured({.words = {"pwd", "-P"}, .folder = "/"}).out == "/\n");
}

TEST_CASE("a signal is told apart from an exit status") {
  CHECK(process::run_attached({{"sh", "-c", "kill -KILL $$"}}).signal == SIGKILL);
  CHECK(process::run_attached({{"sh", "-c", "exit 137"}}).signal == 0);
}

TEST_CASE("a program that does not exist is an error") {
  CHECK_THROWS_AS(process::run_captured({{"/no/such/program"}}), Error);
}

TEST_CASE("work done side by side is reported in order, and its exception reaches the caller") {
  std::string order;
  const auto report = [&](std::size_t n) { order += std::to_string(n); };
  run_side_by_side(10, 4, [](std::size_t) { process::run_captured({{"true"}}); }, report);
  CHECK(order == "0123456789");
  CHECK_THROWS_AS(run_side_by_side(3, 2, [](std::size_t) { throw Error("no"); }, report), Error);
}

TEST_CASE("jobs that run side by side share the cores among their simulators") {
  unsetenv(process::threads_variable);
  const auto share_of_each = [](int jobs) {
    std::vector<std::string> shares(jobs);
    cli::run_side_by_side(
        shares.size(), jobs,
        [&](std::size_t job) {
          if (const char* share = std::getenv(process::threads_variable)) shares[job] = share;
        },
        [](std::size_t /*job*/) {});
    return shares.back();
  };
  CHECK(share_of_each(2) == std::to_string(std::max(process::usable_cores() / 2, 1)));
  CHECK(share_of_each(40) == "1");
  CHECK(share_of_each(1) == "");
}
