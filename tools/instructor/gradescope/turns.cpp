#include "gradescope/turns.hpp"

#include <deque>

#include "process/forked.hpp"
#include "support/temp_folder.hpp"
#include "system/program.hpp"

namespace instructor {
namespace {

using TurnClock = std::chrono::steady_clock;

}  // namespace

std::optional<std::string> run_before(Deadline deadline, const std::function<std::string()>& work) {
  const support::TempFolder folder;
  process::Forked child([&] {
    return cli::run_program([&] {
      support::replace_file(folder.path("result"), work());
      return cli::Exit::ok;
    });
  });
  if (!child.wait_until(deadline)) return std::nullopt;
  return support::read_file(folder.path("result")).value_or("");
}

void take_turns(const std::vector<std::size_t>& jobs, Deadline deadline,
                const std::function<bool(std::size_t, Deadline)>& attempt) {
  struct Waiting {
    std::size_t job;
    TurnClock::duration too_short;
  };
  std::deque<Waiting> queue;
  for (const std::size_t job : jobs) queue.push_back({job, TurnClock::duration::min()});
  for (; !queue.empty(); queue.pop_front()) {
    const Deadline start = TurnClock::now();
    const TurnClock::duration turn = (deadline - start) / std::ssize(queue);
    const Waiting next = queue.front();
    if (turn > next.too_short && !attempt(next.job, start + turn) && start < deadline) {
      queue.push_back({next.job, turn});
    }
  }
}

}  // namespace instructor
