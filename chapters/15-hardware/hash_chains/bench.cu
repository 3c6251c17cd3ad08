#include "../../../tests/harness/bench/program/benchmark.cuh"

namespace chains {

using namespace bench;

/// The cube of an even draw, as in the measured case: most chains are short, and a few are long.
struct Lengths {
  __device__ int operator()(std::uint64_t bits) const {
    constexpr float longest = 4000;
    const float share = (bits >> 40) / static_cast<float>(1 << 24);
    return longest * share * share * share;
  }
};

struct End {
  const unsigned* seeds;
  const int* lengths;

  __device__ unsigned operator()(std::size_t chain) const {
    unsigned link = seeds[chain];
    for (int left = lengths[chain]; left > 0; --left) link = (link ^ (link >> 16)) * 0x45d9f3bU + 1;
    return link;
  }
};

void describe(Trial& trial, const Size& size) {
  const int n = size.side;
  const unsigned* seeds = trial.input<unsigned>("seeds", n, Between<unsigned>{0, 1U << 31});
  const int* lengths = trial.input<int>("lengths", n, Lengths());
  unsigned* ends = trial.output<unsigned>(
      "ends", n, [=](unsigned* wanted) { tabulate(wanted, n, End{seeds, lengths}); });
  trial.call(seeds, lengths, ends, n);
  trial.bytes = 3.0 * n * sizeof(int);
}

}  // namespace chains

bench::Benchmark bench::declare() {
  return {"Follow chains of hashes", {}, {length(1 << 21)}, chains::describe};
}
