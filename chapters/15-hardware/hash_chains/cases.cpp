#include <utility>

#include "hardware_budgets.hpp"
#include "task.hpp"

using namespace harness;

namespace {

constexpr int longest_chain = 4000;

Shapes counts() {
  return {length(1),
          length(2, "an empty chain and the longest").with("extremes"),
          length(33),
          length(255),
          length(257),
          length(300, "all of one length").with("equal"),
          length(300, "all of length 0").with("empty"),
          length(1025),
          length(2048, "most are short").with("skewed").measured(),
          length(100'003).with("skewed").gpu_only(),
          length(300'007).large()};
}

/// The cubes of evenly spaced shares, shuffled, so that the seed hardly moves the budget's figure.
std::vector<int> skewed_lengths(int n, Random& random) {
  std::vector<int> lengths;
  for (int chain = 0; chain < n; ++chain) {
    const double share = (chain + 1.0) / n;
    lengths.push_back(static_cast<int>(longest_chain * share * share * share));
    std::swap(lengths.back(), lengths[random.integer(0, chain)]);
  }
  return lengths;
}

std::vector<int> lengths_for(Case& test) {
  const int n = test.shape.count();
  const std::string& flavor = test.shape.flavor;
  if (flavor == "skewed") return skewed_lengths(n, test.random);
  std::vector<int> lengths = test.random.ints(n, 0, 12);
  if (flavor == "equal") lengths.assign(n, 5);
  if (flavor == "empty") lengths.assign(n, 0);
  if (flavor == "extremes") {
    lengths.back() = 0;
    lengths.front() = longest_chain;
  }
  return lengths;
}

unsigned end_of(unsigned link, int length) {
  for (int step = 0; step < length; ++step) link = (link ^ (link >> 16)) * 0x45d9f3bU + 1;
  return link;
}

}  // namespace

TEST_CASE("hash_chains") {
  for_each_case(counts(), [](Case& test) {
    const int n = test.shape.count();
    const std::vector<int> lengths = lengths_for(test);
    std::vector<unsigned> seeds;
    std::vector<unsigned> ends;
    for (const int length : lengths) {
      seeds.push_back(static_cast<unsigned>(test.random.next()));
      ends.push_back(end_of(seeds.back(), length));
    }
    test.call<decltype(hash_chains)>(input("seeds", seeds), input("lengths", lengths),
                                     output("ends", ends), n);
    test.require(parallel_work());
    // Sorting in groups of 64 gives about 15, and in groups of 128 about 21.
    test.require(hardware::busy_lanes_at_least(
        18,
        "A warp loops until its longest chain ends. Sort a block's chains by length, and let "
        "thread t follow the chain that comes in place t."));
  });
  largest_case(length(longest_vector), [](Case& test) {
    const int n = test.shape.count();
    test.call<decltype(hash_chains)>(vast_input<unsigned>("seeds", n), vast_input("lengths", n, 1),
                                     vast_output<unsigned>("ends", n), n);
  });
}
