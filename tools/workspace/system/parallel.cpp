#include "system/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace cli {

int usable_cores() {
  constexpr int most = 16;
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) != 0) return 1;
  return std::clamp(CPU_COUNT(&cores), 1, most);
}

void run_side_by_side(std::size_t count, int jobs, const std::function<void(std::size_t)>& work,
                      const std::function<void(std::size_t)>& report) {
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;  // Guards the three below.
  std::vector<bool> done(count);
  std::size_t reported = 0;
  std::exception_ptr failure;

  const auto take_work = [&] {
    try {
      for (std::size_t index = next++; index < count; index = next++) {
        work(index);
        const std::scoped_lock lock(mutex);
        done[index] = true;
        while (reported < count && done[reported]) report(reported++);
      }
    } catch (...) {
      const std::scoped_lock lock(mutex);
      if (!failure) failure = std::current_exception();
      next = count;
    }
  };
  std::vector<std::thread> threads(std::min<std::size_t>(jobs, count));
  for (std::thread& thread : threads) thread = std::thread(take_work);
  for (std::thread& thread : threads) thread.join();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace cli
