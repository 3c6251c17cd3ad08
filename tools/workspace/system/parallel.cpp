#include "system/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <exception>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "process/cores.hpp"

namespace cli {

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
  const bool sets_share = threads.size() > 1 && std::getenv(process::threads_variable) == nullptr;
  if (sets_share) {
    const std::size_t share = std::max<std::size_t>(process::usable_cores() / threads.size(), 1);
    setenv(process::threads_variable, std::to_string(share).c_str(), 1);
  }
  for (std::thread& thread : threads) thread = std::thread(take_work);
  for (std::thread& thread : threads) thread.join();
  if (sets_share) unsetenv(process::threads_variable);
  if (failure) std::rethrow_exception(failure);
}

}  // namespace cli
