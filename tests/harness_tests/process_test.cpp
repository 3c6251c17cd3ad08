#include "process/process.hpp"

#include <doctest/doctest.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <csignal>
#include "support/temp_folder.hpp"

using namespace support;

TEST_SUITE_BEGIN("process");

TEST_CASE("the channel is apart from the standard streams") {
  process::Process shell(
      {{"sh", "-c", "echo out; echo err >&2; read -r word <&3; echo \"$word\" >&3"}});
  CHECK(shell.exchange("ping\n", 4, {}).value_or("") == "ping");
  const process::Output output = shell.take_output();
  CHECK(output.out == "out\n");
  CHECK(output.err == "err\n");
}

TEST_CASE("an end is reported with its status or signal") {
  process::Process early({{"sh", "-c", "exit 3"}});
  CHECK_FALSE(early.exchange("", 1, {}));
  CHECK(early.wait().status == 3);
  CHECK(process::Process({{"sh", "-c", "kill -SEGV $$"}}).wait().signal == SIGSEGV);
}

TEST_CASE("spinning and sleeping each have their limit") {
  CHECK(process::Process({{"sh", "-c", "while :; do :; done"}})
            .wait({.processor_seconds = 0.1})
            .timed_out);
  CHECK(process::Process({{"sleep", "100000"}}).wait({.asleep_seconds = 0.1}).timed_out);
}

TEST_CASE("waiting for a busy child is work, not sleep") {
  const process::Command waiter = {{"sh", "-c", "sh -c 'while :; do :; done'; exit"}};
  process::Process process(waiter);
  CHECK(process.wait({.processor_seconds = 0.5, .asleep_seconds = 0.2}).timed_out);
  // Only a kernel that lists a process's children lets us tell.
  if (std::filesystem::exists("/proc/thread-self/children")) CHECK(process.seconds_spent() > 0.5);
}

TEST_CASE("a flood of output is cut off") {
  process::Process flood({{"head", "-c", "20000000", "/dev/zero"}});
  CHECK(flood.wait().succeeded());
  CHECK(flood.take_output().out.size() == 1 << 20);
}

TEST_CASE("a child's children end with it") {
  const TempFolder scratch;
  const std::string path = scratch.path("lock");
  // The sleeper inherits a locked file, which is unlocked only when it is gone.
  process::Process parent({{"sh", "-c", R"(exec 9>"$0"; flock 9 || exit; sleep 100000 &)", path}});
  REQUIRE(parent.wait().succeeded());
  const int lock = open(path.c_str(), O_RDONLY);
  alarm(120);  // Fails the test if the lock is never released.
  CHECK(flock(lock, LOCK_EX) == 0);
  alarm(0);
  close(lock);
}

TEST_SUITE_END();
