#include "gradescope/turns.hpp"

#include <doctest/doctest.h>

#include <csignal>
#include <thread>

#include "process/process.hpp"

namespace instructor {

using namespace std::chrono_literals;

TEST_SUITE("turns") {
  TEST_CASE("work returns its result, dies, or is stopped") {
    const Deadline far = Deadline::clock::now() + 1h;
    CHECK(run_before(far, [] { return "done"; }) == "done");
    CHECK(run_before(far, [] { return std::to_string(std::raise(SIGKILL)); }) == "");
    CHECK_FALSE(run_before(Deadline::clock::now() + 100ms,
                           [] { return process::run_captured({{"sleep", "3600"}}).out; }));
  }

  TEST_CASE("a slow job waits for the others, and then has all the time that is left") {
    const Deadline deadline = Deadline::clock::now() + 3h;
    std::vector<std::size_t> order;
    std::vector<Deadline> ends;
    take_turns({0, 1, 2}, deadline, [&](std::size_t job, Deadline end) {
      order.push_back(job);
      ends.push_back(end);
      std::this_thread::sleep_for(1ms);
      return job != 0;
    });
    CHECK(order == std::vector<std::size_t>{0, 1, 2, 0});
    CHECK(ends.front() < deadline - 100min);
    CHECK(ends.back() == deadline);
  }

  TEST_CASE("after the deadline, each job is still told once") {
    int attempts = 0;
    take_turns({0, 1}, Deadline::clock::now() - 1s, [&](std::size_t, Deadline) {
      ++attempts;
      return false;
    });
    CHECK(attempts == 2);
  }
}

}  // namespace instructor
