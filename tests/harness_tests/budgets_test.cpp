#include "harness/cases.hpp"
#include "support/text.hpp"

using namespace harness;
using namespace support;

namespace {

constexpr int cells = 65'536;
constexpr int cell_bytes = cells * 4;

/// A copy of 65,536 floats, with a thread for each. Line 5 loads and line 6 stores.
Measurement good_copy() {
  sim::Launch launch;
  launch.kernel = "copy";
  launch.where = {"a.cu", 3};
  launch.grid = {256, 1, 1};
  launch.block = {256, 1, 1};
  launch.loading_threads = launch.storing_threads = cells;
  launch.global_load_bytes = {4, {"a.cu", 5}};
  launch.global_store_bytes = {4, {"a.cu", 6}};
  launch.lines = {
      {{"a.cu", 5}, {.global_load_sectors = cells / 8, .global_load_bytes = cell_bytes}},
      {{"a.cu", 6}, {.global_store_sectors = cells / 8, .global_store_bytes = cell_bytes}}};
  for (const sim::LineCounters& line : launch.lines) launch.totals += line.counters;
  return {{launch}, cells, cell_bytes, cell_bytes, cells};
}

Measurement with_line_7(const sim::Counters& counters) {
  Measurement run = good_copy();
  run.launches[0].lines.push_back({{"a.cu", 7}, counters});
  run.launches[0].totals += counters;
  return run;
}

/// "LINE: MESSAGE", or "" if the budget is met.
std::string miss(const Budget& budget, const Measurement& run) {
  const auto finding = budget(run);
  return finding ? std::to_string(finding->where.line) + ": " + finding->message : "";
}

}  // namespace

TEST_SUITE_BEGIN("logic");

TEST_CASE("a plain copy meets every budget that does not ask for more") {
  for (const Budget& budget :
       {own_kernels(), spread_over_threads(256), threads_at_most(cells), outputs_per_thread(1, 1),
        coalesced_loads(1), coalesced_stores(1), loaded_bytes_per_element_at_most(4),
        global_atomics_per_element_at_most(0), bank_conflicts_at_most(1),
        active_lanes_at_least(32)}) {
    CHECK(miss(budget, good_copy()).empty());
  }
}

TEST_CASE("a missed budget gives the figure, the budget and the line") {
  const Measurement strided =
      with_line_7({.global_store_sectors = cells, .global_store_bytes = cell_bytes});
  CHECK(miss(coalesced_stores(2), strided) ==
        "7: Measured: 4.5 bytes moved for each byte stored. Budget: at most 2.");
  CHECK(miss(coalesced_loads(2), strided).empty());
}

TEST_CASE("shared memory budgets") {
  const Measurement run = with_line_7({.shared_load_requests = 8192,
                                       .shared_load_wavefronts = 16'384,
                                       .shared_load_conflicts = 8192,
                                       .shared_load_lanes = cells});
  CHECK(miss(bank_conflicts_at_most(1.5), run).starts_with("7: Measured: 2 passes"));
  CHECK(miss(active_lanes_at_least(16), run).starts_with("7: Measured: 8 of 32"));
  CHECK(miss(shared_accesses_per_element_at_most(0.5), run).starts_with("7: Measured: 1 "));
  CHECK(miss(shared_accesses_per_element_at_least(1), run).empty());
  CHECK(miss(shared_accesses_per_element_at_least(1), good_copy()).starts_with("3: Measured: 0 "));
}

TEST_CASE("atomics are counted per element, and the budget itself is allowed") {
  const Budget budget = global_atomics_per_element_at_most(1.0 / 32);
  CHECK(miss(budget, with_line_7({.global_atomics = cells / 32})).empty());
  CHECK(miss(budget, with_line_7({.global_atomics = cells / 32 + 1})).starts_with("7: "));
}

TEST_CASE("a wide launch does not hide one thread that does the work") {
  Measurement run = good_copy();
  run.launches[0].global_load_bytes.value = cell_bytes;
  CHECK(miss(spread_over_threads(256), run).starts_with("5: Measured: one thread moves 262144"));
  CHECK(miss(spread_over_threads(256, 256), run).empty());
}

TEST_CASE("a small last launch is allowed, but not a small launch alone") {
  Measurement run = good_copy();
  sim::Launch last;
  last.loading_threads = 1;
  last.totals.global_load_bytes = 1024;
  run.launches.push_back(last);
  CHECK(miss(spread_over_threads(256), run).empty());
  run.launches.erase(run.launches.begin());
  CHECK(contains(miss(spread_over_threads(256), run), "1 thread does the work"));
}

TEST_CASE("outputs per thread are bounded on both sides") {
  Measurement run = good_copy();
  CHECK(contains(miss(outputs_per_thread(1.5, 4), run), "1 elements per thread"));
  run.launches[0].storing_threads = cells / 2;
  run.launches[0].global_store_bytes.value = 8;
  CHECK(miss(outputs_per_thread(1.5, 4), run).empty());
  run.launches[0].global_store_bytes.value = 20;
  CHECK(contains(miss(outputs_per_thread(1.5, 4), run), "one thread writes 5"));
}

TEST_CASE("a library's kernel is not the student's") {
  Measurement run = good_copy();
  run.launches[0].library = true;
  CHECK(contains(miss(own_kernels(), run), "library"));
}

TEST_SUITE_END();
