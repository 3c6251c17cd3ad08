// Budgets on how the work is divided among threads.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "harness/api/budget_parts.hpp"
#include "harness/api/budgets.hpp"

namespace harness {
namespace {

constexpr int one_block = 256;
constexpr const char* spread_advice =
    "Give each thread its own part of the data, and launch enough threads to cover it.";

/// A bulk copy is no work of the thread that starts it.
std::uint64_t traffic(const sim::Launch& launch) {
  const sim::Counters& totals = launch.totals;
  return totals.global_load_bytes - totals.bulk_load_bytes + totals.global_store_bytes -
         totals.bulk_store_bytes;
}

std::optional<sim::Finding> too_few_threads(const Measurement& run, std::uint64_t threads) {
  std::uint64_t wide_traffic = 0;
  std::uint64_t narrow_traffic = 0;
  const sim::Launch* busiest = nullptr;
  for (const sim::Launch& launch : run.launches) {
    const bool wide = std::max(launch.loading_threads, launch.storing_threads) >= threads;
    (wide ? wide_traffic : narrow_traffic) += traffic(launch);
    if (!wide && (busiest == nullptr || traffic(launch) > traffic(*busiest))) busiest = &launch;
  }
  if (busiest == nullptr || wide_traffic >= narrow_traffic) return std::nullopt;
  const std::uint64_t working = std::max(busiest->loading_threads, busiest->storing_threads);
  return missed_budget("too few threads", busiest->where,
                       fmt::format("{} {} the work of `{}`", working,
                                   working == 1 ? "thread does" : "threads do", busiest->kernel),
                       fmt::format("at least {}", threads), spread_advice);
}

std::optional<sim::Finding> overworked_thread(const Measurement& run, std::uint64_t threads,
                                              std::uint64_t even_shares) {
  const std::uint64_t allowed = even_shares * (run.input_bytes + run.output_bytes) / threads;
  const sim::Peak loads = run.peak(&sim::Launch::global_load_bytes);
  const sim::Peak stores = run.peak(&sim::Launch::global_store_bytes);
  const sim::Peak& most = loads.value >= stores.value ? loads : stores;
  if (most.value <= allowed) return std::nullopt;
  return missed_budget("one thread does too much of the work", most.where,
                       fmt::format("one thread moves {} bytes", most.value),
                       fmt::format("at most {}", allowed), spread_advice);
}

sim::SourceLine first_library_call(const Measurement& run) {
  auto launch = run.launches.begin();
  for (const sim::Step& step : run.steps) {
    if (step.kind != sim::Step::Kind::kernel || launch == run.launches.end()) continue;
    if ((launch++)->library) return step.where;
  }
  return {};
}

}  // namespace

std::vector<Budget> parallel_work() { return {own_kernels(), spread_over_threads(one_block)}; }

Budget own_kernels() {
  return [](const Measurement& run) -> std::optional<sim::Finding> {
    const auto launches = std::ranges::count_if(run.launches, &sim::Launch::library);
    if (launches == 0) return std::nullopt;
    return missed_budget("a library's kernel does the work", first_library_call(run),
                         fmt::format("{} launches of library kernels", launches), "none",
                         "This exercise is about writing the kernel yourself.");
  };
}

Budget spread_over_threads(int threads, int even_shares) {
  return [=](const Measurement& run) {
    const std::optional<sim::Finding> finding = too_few_threads(run, threads);
    return finding ? finding : overworked_thread(run, threads, even_shares);
  };
}

Budget local_bytes_at_most(int bytes) {
  return [=](const Measurement& run) -> std::optional<sim::Finding> {
    for (const sim::Launch& launch : run.launches) {
      if (std::cmp_less_equal(launch.local_bytes, bytes)) continue;
      return missed_budget(
          "too much local memory", launch.where,
          figure(launch.local_bytes) + " bytes for each thread", "at most " + figure(bytes),
          "A thread's own array that does not fit in registers lies in the same "
          "slow memory as a global one. Use each value at once, or keep a small tile.");
    }
    return std::nullopt;
  };
}

Budget threads_at_most(int threads) {
  return [=](const Measurement& run) -> std::optional<sim::Finding> {
    double started = 0;
    for (const sim::Launch& launch : run.launches) {
      started += parts::blocks_of(launch) * launch.block[0] * launch.block[1] * launch.block[2];
    }
    if (started <= threads) return std::nullopt;
    return missed_budget("too many threads", run.main_kernel(),
                         figure(started) + " threads launched", "at most " + figure(threads),
                         "Launch a smaller grid, and let each thread loop over several elements.");
  };
}

Budget outputs_per_thread(double fewest, double most) {
  return [=](const Measurement& run) -> std::optional<sim::Finding> {
    const auto cells = static_cast<double>(run.output_cells);
    const sim::Peak stores = run.peak(&sim::Launch::global_store_bytes);
    const double peak_cells = stores.value * cells / run.output_bytes;
    if (peak_cells > most) {
      return missed_budget("too many elements per thread", stores.where,
                           "one thread writes " + figure(peak_cells) + " elements",
                           "at most " + figure(most), spread_advice);
    }
    const double threads = parts::storing_threads(run);
    if (threads == 0 || cells / threads >= fewest) return std::nullopt;
    return missed_budget("too few elements per thread", stores.where,
                         figure(cells / threads) + " elements per thread",
                         "at least " + figure(fewest),
                         "Launch fewer threads, and give each of them more than one element.");
  };
}

Budget prints_per_thread_at_most(int calls) {
  return [=](const Measurement& run) -> std::optional<sim::Finding> {
    const sim::Peak prints = run.peak(&sim::Launch::printf_calls);
    if (prints.value <= static_cast<std::uint64_t>(calls)) return std::nullopt;
    return missed_budget("one thread prints for others", prints.where,
                         fmt::format("one thread calls printf {} times", prints.value),
                         fmt::format("at most {}", calls),
                         "The launch is the loop: start a thread for each line.");
  };
}

}  // namespace harness
