#include <cmath>

#include "hardware_budgets.hpp"
#include "task.hpp"

using namespace harness;

namespace {

constexpr int table_size = 12'000;

Shapes lengths() {
  return {length(1),
          length(2, "the table's two ends"),
          length(33),
          length(1023),
          length(1025),
          length(12'001, "one more than the table has"),
          length(1'000'000).measured(),
          large_length()};
}

std::vector<float> interpolated(const float* table, std::vector<float> readings) {
  for (float& reading : readings) {
    const int entry = static_cast<int>(reading);
    const double fraction = reading - static_cast<float>(entry);
    reading = static_cast<float>((1 - fraction) * table[entry] + fraction * table[entry + 1]);
  }
  return readings;
}

/// Lookups in global memory take 68, a block of 1,024 for each 1,024 readings 51, and a grid that
/// just fills the card 8.
Budget table_is_copied_rarely() {
  return at_most(20, {.title = "the table is loaded too often",
                      .unit = "bytes in sectors for each reading",
                      .advice = "Copy the table to shared memory, launch only as many blocks as "
                                "run at once, and let them loop over the readings.",
                      .count = parts::loaded_sector_bytes});
}

}  // namespace

TEST_CASE("table_lookup") {
  for_each_case(lengths(), [](Case& test) {
    const int n = test.shape.count();
    const std::vector<float> table = test.random.floats(table_size, -1, 1);
    const float highest = std::nextafter(table_size - 1.0F, 0.0F);
    std::vector<float> readings = test.random.floats(n, 0, table_size - 1.5F);
    readings.front() = 0;
    readings.back() = highest;
    // No value on the way exceeds 2, so four roundings stay below 5e-7.
    test.call<decltype(table_lookup)>(
        input("table", table), input("readings", readings),
        output("out", interpolated(table.data(), readings)).within({.absolute = 1e-6}), n);
    // Three blocks fit by shared memory, so blocks of 256 give 37.5%, and blocks of 512 give 75%.
    test.require({own_kernels(), table_is_copied_rarely(), hardware::occupancy_at_least(0.75)});
  });
  largest_case(length(longest_vector), [](Case& test) {
    const int n = test.shape.count();
    test.call<decltype(table_lookup)>(input("table", test.random.floats(table_size, -1, 1)),
                                      vast_input<float>("readings", n),
                                      vast_output<float>("out", n), n);
  });
}
