#if __has_include(<cub/device/device_merge.cuh>)
#include <cub/device/device_merge.cuh>
#define HAS_DEVICE_MERGE
constexpr const char* library_is_missing = "";
#else
constexpr const char* library_is_missing = "This toolkit's CUB has no merge. CUDA 13 has one.";
#endif

#include "../../../tests/harness/bench/program/benchmark.cuh"
#include "task.hpp"

using namespace bench;

/// A record as one number, with its key in both halves. So numbers and keys have the same order,
/// and the library, which does not promise to be stable, cannot get a tie wrong.
using Packed = long long;

/// The keys wander round a rising line, so that the lists take turns unevenly.
struct Rising {
  std::uint64_t seed;

  __device__ Packed operator()(int index) const {
    constexpr int step = 16;
    const Packed key = index * step + Drawn<Between<int>>{{0, step}, seed}(index);
    return key << 32 | key;
  }
};

struct ByKey {
  __device__ bool operator()(Record left, Record right) const { return left.key < right.key; }
};

/// Each record's place is its index plus the number of the other list's records before it.
__global__ void place_records(const Packed* own, const Packed* other, int n, bool loses_ties,
                              Packed* out) {
  for (std::size_t index = first_cell(); index < n; index += grid_size()) {
    int before = 0;
    for (int step = 1 << 29; step > 0; step /= 2) {
      if (before + step <= n && other[before + step - 1] < own[index] + loses_ties) before += step;
    }
    out[index + before] = own[index];
  }
}

void describe_merge(Trial& trial, const Size& size) {
  const int n = size.side / 2;
  const Packed* a = trial.input_by_rule<Packed>("a", n, Rising{1});
  const Packed* b = trial.input_by_rule<Packed>("b", n, Rising{2});
  Packed* out = trial.output<Packed>("out", 2 * n, [=](Packed* wanted) {
    place_records<<<blocks_for(n), block_size>>>(a, b, n, false, wanted);
    place_records<<<blocks_for(n), block_size>>>(b, a, n, true, wanted);
  });
  const auto* a_records = reinterpret_cast<const Record*>(a);
  const auto* b_records = reinterpret_cast<const Record*>(b);
  auto* out_records = reinterpret_cast<Record*>(out);
  trial.call(a_records, n, b_records, n, out_records);
  trial.bytes = 4.0 * n * sizeof(Record);
#ifdef HAS_DEVICE_MERGE
  trial.library_with_scratch([=](void* scratch, std::size_t& bytes) {
    return cub::DeviceMerge::MergeKeys(scratch, bytes, a_records, n, b_records, n, out_records,
                                       ByKey());
  });
#endif
}

Benchmark bench::declare() {
  return {
      "Merge records", {"cub::DeviceMerge", library_is_missing}, {length(1 << 25)}, describe_merge};
}
