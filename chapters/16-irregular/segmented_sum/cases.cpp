#include <climits>
#include <numeric>

#include "irregular_cases.hpp"
#include "task.hpp"

using namespace irregular;

namespace {

Shapes segmentations() {
  return {sized("segments", 1, "ones", "with a single value"),
          sized("segments", 1, "huge", "with 20,011 values"),
          sized("segments", 2),
          sized("segments", 3, "empty", "all of them empty"),
          sized("segments", 5, "gaps", "every other one empty"),
          sized("segments", 7, "long", "of 100 to 200 values"),
          sized("segments", 33),
          sized("segments", 64, "round", "whose lengths are powers of two"),
          sized("segments", 257, "gaps", "with runs of empty ones"),
          sized("segments", 1025, "huge", "one of them with 20,011 values"),
          sized("segments", 4096, "ones", "each with one value"),
          sized("segments", 12'000, "skewed", "one huge and 4,000 in a row empty").measured(),
          sized("segments", 270'001, "vast", "one of them with over 2^24 values").large(),
          sized("segments", 2'000'003).gpu_only()};
}

/// A third of the skewed segments are empty, and the others but one have 4 values on average.
std::vector<int> starts_for(Case& test) {
  constexpr int skewed_values = 131'101;
  const std::string& flavor = test.shape.flavor;
  const int segments = test.shape.count();
  std::vector<int> lengths(segments);
  for (int segment = 0; segment < segments; ++segment) {
    const bool is_in_gap = 3LL * segment / segments == 1;
    const int skewed = is_in_gap ? 0 : 1 + segment % 7;
    lengths[segment] = flavor == "skewed" ? skewed : length_of(test, segment);
  }
  int& longest = lengths[segments / 7];
  if (flavor == "vast") longest = large_length().count();
  if (flavor == "skewed") {
    longest += std::max(0, skewed_values - std::reduce(lengths.begin(), lengths.end()));
  }
  return starts_of(segments, [&](int segment) { return lengths[segment]; });
}

std::vector<Budget> balanced(int n) {
  return {own_kernels(),
          even_shares(1024,
                      "Divide the values among the threads, and not the segments. Find a value's "
                      "segment by a binary search, which also gets past empty ones."),
          threads_at_most(8 * n),
          for_each_of(n, at_most(0.5, {.title = "too many global atomics",
                                       .unit = "global atomics per value",
                                       .advice = "Atomics on one sum take turns. Add up "
                                                 "neighbouring values of a segment first.",
                                       .count = &Counters::global_atomics}))};
}

}  // namespace

TEST_CASE("segmented_sum") {
  for_each_case(segmentations(), [](Case& test) {
    const int segments = test.shape.count();
    const std::vector<int> starts = starts_for(test);
    const int n = starts.back();
    // Mostly positive, so that long sums outgrow a float.
    const int largest = n < 100 ? 9 : INT_MAX / n;
    const std::vector<int> values = test.random.ints(n, n < 100 ? 1 : -largest / 2, largest);
    std::vector<int> sums(segments);
    for (int segment = 0; segment < segments; ++segment) {
      sums[segment] =
          std::reduce(values.begin() + starts[segment], values.begin() + starts[segment + 1]);
    }
    test.call<decltype(segmented_sum)>(input("values", values),
                                       input("starts", starts).describing_layout(),
                                       output("sums", sums), n, segments);
    test.require(balanced(n));
  });
  largest_case(sized("segments", most_rows), [](Case& test) {
    test.call<decltype(segmented_sum)>(vast_input<int>("values", longest_vector, 1),
                                       input("starts", largest_starts()).describing_layout(),
                                       vast_output<int>("sums", most_rows), longest_vector,
                                       most_rows);
  });
}
