#include <limits>
#include <numeric>

#include "attention_cases.hpp"
#include "task.hpp"

using namespace attention;

namespace {

constexpr int page_size = 16;
constexpr int group_size = 4;
constexpr int most_groups = 8;
constexpr int most_sequences = 128;

Shape sizes(int sequences, int longest) {
  return named_sizes("sequences", sequences, "longest", longest);
}

Shapes shapes() {
  return {sizes(1, 1),
          sizes(1, 2),
          sizes(1, 16),
          sizes(1, 17),
          sizes(3, 37),
          flavored(sizes(2, 21), "groups", "with 3 groups"),
          flavored(sizes(3, 40), "shared", "sequences that start with the same page"),
          flavored(sizes(1, 20), "shifted", "scores near 250 and near -250 for alternate heads"),
          sizes(1, 512),
          sizes(2, 257),
          flavored(sizes(3, 530), "steep", "scores that rise or fall steeply from token to token"),
          sizes(1, 4090).measured().optimised_only(),
          sizes(1, longest_side).large(),
          flavored(sizes(most_sequences, 3), "all-groups", "with 8 groups").large()};
}

/// The first sequence is the longest, and a third has one token.
std::vector<int> lengths_for(Case& test) {
  std::vector<int> lengths = test.random.ints(test.shape.rows, 1, test.shape.cols);
  lengths[0] = test.shape.cols;
  if (lengths.size() > 2) lengths[2] = 1;
  return lengths;
}

/// Sequences in shuffled pages, one more of which stays free. Slots without a token hold NaN.
struct Cache {
  Cache(Case& test, int group_count)
      : groups(group_count),
        table_cols((test.shape.cols + page_size - 1) / page_size),
        lengths(lengths_for(test)),
        page_table(lengths.size() * table_cols, -1) {
    std::vector<int> free_pages(page_table.size() + 1);
    std::iota(free_pages.begin(), free_pages.end(), 0);
    keys.assign(free_pages.size() * groups * page_size * head_size,
                std::numeric_limits<float>::quiet_NaN());
    values = keys;
    for (int sequence = 0; sequence < test.shape.rows; ++sequence) {
      for (int first = 0; first < lengths[sequence]; first += page_size) {
        std::swap(free_pages[test.random.integer(0, free_pages.size() - 1)], free_pages.back());
        const bool shares = test.shape.flavor == "shared" && sequence > 0 && first == 0;
        page_table[sequence * table_cols + first / page_size] =
            shares ? page_table[0] : free_pages.back();
        free_pages.pop_back();
      }
      for (int token = 0; token < lengths[sequence]; ++token) add(test, sequence, token);
    }
  }

  int start_of(int sequence, int group, int token) const {
    const int page = page_table[sequence * table_cols + token / page_size];
    return ((page * groups + group) * page_size + token % page_size) * head_size;
  }

  void add(Case& test, int sequence, int token) {
    for (int group = 0; group < groups; ++group) {
      const int start = start_of(sequence, group, token);
      std::ranges::copy(test.random.floats(head_size, -2, 2), &keys[start]);
      std::ranges::copy(test.random.floats(head_size, -1, 1), &values[start]);
      if (test.shape.flavor == "shifted") keys[start] = shifting_cell(250);
      if (test.shape.flavor == "steep") keys[start] = shifting_cell(250.0 * token / lengths[0]);
    }
  }

  int groups;
  int table_cols;
  std::vector<int> lengths;
  std::vector<int> page_table;
  std::vector<float> keys;
  std::vector<float> values;
};

Results decode(const Cells& q, const Cache& cache, const Cells& keys, const Cells& values) {
  Results results;
  const float* query = q.floats.data();
  for (int sequence = 0; sequence < std::ssize(cache.lengths); ++sequence) {
    for (int group = 0; group < cache.groups; ++group) {
      std::vector<Token> tokens(cache.lengths[sequence]);
      for (int token = 0; token < std::ssize(tokens); ++token) {
        const int start = cache.start_of(sequence, group, token);
        tokens[token] = {&keys.floats[start], &values.floats[start]};
      }
      for (int head = 0; head < group_size; ++head, query += head_size) {
        attend(query, tokens.data(), tokens.size(), float_score_roundoff, results);
      }
    }
  }
  return results;
}

std::optional<sim::Finding> sequence_is_split(const Measurement& run) {
  constexpr int fewest_blocks = 4;
  double unsplit_bytes = 0;
  for (const sim::Launch& launch : run.launches) {
    if (parts::blocks_of(launch) < fewest_blocks) unsplit_bytes += launch.totals.global_load_bytes;
  }
  const double share = unsplit_bytes / run.total(&sim::Counters::global_load_bytes);
  if (share <= 0.5) return std::nullopt;
  return missed_budget(
      "too few blocks share a long sequence", run.main_kernel(),
      "launches of fewer than 4 blocks do " + figure(100 * share) + "% of the loading",
      "at most half",
      "Give each chunk of a sequence a block, and merge their results in a second "
      "kernel.");
}

/// A sampled case needs no valid values, but its page numbers reach past what an int can index.
void describe_largest(Case& test) {
  const int table_cols = longest_side / page_size;
  std::vector<int> page_table(most_sequences * table_cols);
  std::iota(page_table.rbegin(), page_table.rend(), 0);
  const std::size_t cached = page_table.size() * most_groups * page_size * head_size;
  const int cells = most_sequences * most_groups * group_size * head_size;
  test.call<decltype(paged_decode)>(
      vast_input<Half>("q", cells),
      members<PagedCache>(
          member(&PagedCache::keys, vast_input<Half>("keys", cached)),
          member(&PagedCache::values, vast_input<Half>("values", cached)),
          member(&PagedCache::page_table, input("page_table", page_table)),
          member(&PagedCache::lengths, vast_input("lengths", most_sequences, longest_side)),
          member(&PagedCache::groups, most_groups), member(&PagedCache::table_cols, table_cols)),
      vast_output<Half>("out", cells), most_sequences);
}

}  // namespace

TEST_CASE("paged_decode") {
  for_each_case(shapes(), [](Case& test) {
    const int sequences = test.shape.rows;
    const std::string& flavor = test.shape.flavor;
    const Cache cache(test, flavor == "all-groups" ? most_groups : flavor == "groups" ? 3 : 1);
    const Cells keys(cache.keys);
    const Cells values(cache.values);
    const bool shifts = flavor == "shifted" || flavor == "steep";
    const Cells q(queries(test, sequences * cache.groups * group_size, shifts));
    test.call<decltype(paged_decode)>(
        q.as_input("q", head_size),
        members<PagedCache>(
            member(&PagedCache::keys, keys.as_input("keys", head_size)),
            member(&PagedCache::values, values.as_input("values", head_size)),
            member(&PagedCache::page_table, input("page_table", cache.page_table)
                                                .as_matrix(cache.table_cols)
                                                .describing_layout()),
            member(&PagedCache::lengths, input("lengths", cache.lengths).describing_layout()),
            member(&PagedCache::groups, cache.groups),
            member(&PagedCache::table_cols, cache.table_cols)),
        decode(q, cache, keys, values).as_output("out", head_size), sequences);
    // Reading the keys twice takes 768 bytes, and a pass for each pair of heads 1,024.
    const Budget shares = loaded_bytes_at_most(
        900, "token",
        "Load each key and value once, and use it for all four queries of its group.");
    test.require({own_kernels(), sequence_is_split, shares, coalesced_loads(4)});
  });
  largest_case(sizes(most_sequences, longest_side), describe_largest);
}
