#include <climits>
#include <cub/device/device_select.cuh>

#include "../../../tests/harness/bench/program/benchmark.cuh"

using namespace bench;

// The reference gives each thread one piece of the vector to walk through.
constexpr int piece_length = 8192;

struct IsKept {
  __host__ __device__ bool operator()(int value) const { return value > 0; }
};

struct KeptInPiece {
  const int* in;
  int n;

  __device__ int operator()(std::size_t piece) const {
    const int first = piece * piece_length;
    int kept = 0;
    for (int index = first; index < n && index < first + piece_length; ++index) {
      kept += IsKept()(in[index]);
    }
    return kept;
  }
};

__global__ void compact_pieces(const int* in, const int* piece_counts, int* out, int* count,
                               int n) {
  const int piece = first_cell();
  const int first = piece * piece_length;
  if (first >= n) return;
  int place = 0;
  for (int earlier = 0; earlier < piece; ++earlier) place += piece_counts[earlier];
  for (int index = first; index < n && index < first + piece_length; ++index) {
    if (IsKept()(in[index])) out[place++] = in[index];
  }
  if (first + piece_length >= n) *count = place;
}

void describe_compaction(Trial& trial, const Size& size) {
  const int n = size.side;
  const int* in = trial.input<int>("in", n, Between<int>{INT_MIN, INT_MAX});
  const int pieces = (n + piece_length - 1) / piece_length;
  int* piece_counts = trial.scratch<int>(pieces);
  int* kept = trial.scratch<int>(1);
  int* out = trial.output_up_to<int>("out", n, kept, [=](int* wanted) {
    tabulate(piece_counts, pieces, KeptInPiece{in, n});
    compact_pieces<<<blocks_for(pieces), block_size>>>(in, piece_counts, wanted, kept, n);
  });
  int* count =
      trial.output<int>("count", 1, [=](int* wanted) { tabulate(wanted, 1, SameAs<int>{kept}); });
  trial.call(in, out, count, n);
  trial.bytes = 1.5 * n * sizeof(int);  // Half of the values are kept.
  trial.library_with_scratch([=](void* scratch, std::size_t& bytes) {
    return cub::DeviceSelect::If(scratch, bytes, in, out, count, n, IsKept());
  });
}

Benchmark bench::declare() {
  return {
      "Keep the positive ints", {"cub::DeviceSelect", ""}, {length(1 << 28)}, describe_compaction};
}
