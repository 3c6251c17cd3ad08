#include <array>
#include <climits>

#include "irregular_cases.hpp"
#include "task.hpp"

using namespace irregular;

namespace {

/// A case is named after both lists' records together.
int a_length_of(int records, const std::string& flavor) {
  if (flavor == "no-a") return 0;
  if (flavor == "no-b") return records;
  if (flavor == "lone-a") return 1;
  if (flavor == "lone-b") return records - 1;
  return static_cast<int>((4LL * records) / 7);
}

Shape lists(int records, const std::string& flavor = "", const std::string& note = "") {
  const int a_length = a_length_of(records, flavor);
  const std::string a = "a_length = " + std::to_string(a_length);
  const Shape named = flavor.empty() ? length(records) : length(records).with(flavor);
  return named.labelled(sized(a + ", b_length", records - a_length, "", note).label);
}

Shapes merges() {
  return {lists(0),
          lists(1, "no-a"),
          lists(1, "no-b"),
          lists(2),
          lists(3, "equal", "all keys equal"),
          lists(9),
          lists(33, "ties", "with few different keys"),
          lists(255, "extremes", "with keys of INT_MIN and INT_MAX"),
          lists(1024, "lone-a"),
          lists(1025, "lone-b"),
          lists(2049, "no-a"),
          lists(2049, "no-b"),
          lists(4096, "a-first", "all of a below all of b"),
          lists(4099, "b-first", "all of b below all of a"),
          lists(4099, "equal", "all keys equal"),
          lists(9001, "ties", "with few different keys"),
          lists(70'000).measured(),
          lists(2'100'001).large(),
          lists(large_length().count(), "ties", "with few different keys").gpu_only()};
}

std::vector<int> sorted_keys(Case& test, int count, bool is_a) {
  constexpr std::array extremes{INT_MIN, -1, 0, INT_MAX};
  const std::string& flavor = test.shape.flavor;
  int low = test.shape.count() < 10 ? 1 : INT_MIN;
  int high = test.shape.count() < 10 ? 99 : INT_MAX;
  if (flavor == "equal") low = high = 7;
  if (flavor == "ties" || flavor == "extremes") std::tie(low, high) = std::pair(0, 3);
  if (flavor == (is_a ? "a-first" : "b-first")) high = -1;
  if (flavor == (is_a ? "b-first" : "a-first")) low = 0;
  std::vector<int> keys = test.random.ints(count, low, high);
  if (flavor == "extremes") {
    for (int& key : keys) key = extremes[key];
  }
  std::sort(keys.data(), keys.data() + count);
  return keys;
}

/// The payloads tell where a record came from: they count up from 1 in a, and down from -1 in b.
std::vector<Record> list_for(Case& test, int count, bool is_a) {
  const std::vector<int> keys = sorted_keys(test, count, is_a);
  std::vector<Record> records(count);
  for (int at = 0; at < count; ++at) records[at] = {keys[at], is_a ? at + 1 : -at - 1};
  return records;
}

std::vector<int> cells_of(const std::vector<Record>& records) {
  std::vector<int> cells(2 * records.size());
  for (std::size_t at = 0; at < records.size(); ++at) {
    cells[2 * at] = records[at].key;
    cells[2 * at + 1] = records[at].payload;
  }
  return cells;
}

Budget few_sectors() {
  return at_most(3, {.title = "scattered loads and stores",
                     .unit = "sectors loaded and stored for each record",
                     .advice = "Threads that each walk through a share of their own use little of "
                               "each sector. Let the block copy its tile's records to shared "
                               "memory, merge them there, and store them together.",
                     .count = [](const Counters& c) {
                       return 1.0 * c.global_load_sectors + c.global_store_sectors;
                     }});
}

}  // namespace

TEST_CASE("merge_sorted") {
  for_each_case(merges(), [](Case& test) {
    const int a_length = a_length_of(test.shape.count(), test.shape.flavor);
    const int b_length = test.shape.count() - a_length;
    const std::vector<Record> a = list_for(test, a_length, true);
    const std::vector<Record> b = list_for(test, b_length, false);
    std::vector<Record> merged(test.shape.count());
    std::merge(a.begin(), a.end(), b.begin(), b.end(), merged.begin(),
               [](Record left, Record right) { return left.key < right.key; });
    test.call<decltype(merge_sorted)>(input("a", cells_of(a)).as<Record>(), a_length,
                                      input("b", cells_of(b)).as<Record>(), b_length,
                                      output("out", cells_of(merged)).as<Record>());
    test.require({own_kernels(), spread_over_threads(2048, parts::any_share), few_sectors()});
  });
  largest_case(length(longest_vector), [](Case& test) {
    constexpr std::size_t cells = longest_vector;  // Of one list, with two for each record.
    test.call<decltype(merge_sorted)>(vast_input<int>("a", cells).as<Record>(), cells / 2,
                                      vast_input<int>("b", cells).as<Record>(), cells / 2,
                                      vast_output<int>("out", 2 * cells).as<Record>());
  });
}
