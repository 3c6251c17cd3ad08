#include "../attention_bench.cuh"
#include "task.hpp"

using namespace bench;
using namespace attention_bench;

constexpr const char* many = "tokens, 64 sequences";
constexpr const char* few = "tokens, 8 sequences";
constexpr int groups = 8;
constexpr int group_size = 4;
constexpr int page_size = 16;

/// An odd step visits every page once, since their number is a power of two.
struct Scattered {
  std::size_t pages;

  __device__ int operator()(std::size_t index) const { return index * 7919 % pages; }
};

struct Decoded {
  const Row* q;
  const Row* keys;
  const Row* values;
  const int* page_table;
  int tokens;

  __device__ Row operator()(std::size_t row) const {
    const int* pages = page_table + row / group_size / groups * (tokens / page_size);
    const int group = row / group_size % groups;
    return attend(q[row], keys, values, tokens, [=](int token) {
      return (pages[token / page_size] * groups + group) * page_size + token % page_size;
    });
  }
};

void describe_paged_decode(Trial& trial, const Size& size) {
  const int tokens = size.side;
  const int sequences = size.flavor == few ? 8 : 64;
  const int table_cols = tokens / page_size;
  const std::size_t pages = sequences * table_cols;
  const std::size_t cached = pages * groups * page_size * head_size;
  const int rows = sequences * groups * group_size;
  const half* keys = trial.input<half>("keys", cached, Floats());
  const half* values = trial.input<half>("values", cached, Floats());
  const half* q = trial.input<half>("q", rows * head_size, Floats());
  const int* lengths = trial.input<int>("lengths", sequences, Between<int>{tokens, tokens});
  int* page_table = trial.scratch<int>(pages);
  tabulate(page_table, pages, Scattered{pages});
  const auto reference = [=](half* wanted) {
    const Decoded rule = {rows_of(q), rows_of(keys), rows_of(values), page_table, tokens};
    tabulate(reinterpret_cast<Row*>(wanted), rows, rule);
  };
  half* out = trial.output<half>("out", rows * head_size, reference, tolerance);
  trial.call(q, PagedCache{keys, values, page_table, lengths, groups, table_cols}, out, sequences);
  trial.bytes = 2.0 * (cached + rows * head_size) * sizeof(half);
}

Benchmark bench::declare() {
  return {"Decode over a paged cache",
          {},
          {length(4096).with(many), length(32768).with(few)},
          describe_paged_decode};
}
