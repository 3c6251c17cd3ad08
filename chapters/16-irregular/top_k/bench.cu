#include <cub/device/device_radix_sort.cuh>

#include "../../../tests/harness/bench/program/benchmark.cuh"

using namespace bench;

constexpr int k = 100;

/// The sum of three even draws, which has few values near its ends, as scores do.
struct Bell {
  __device__ float operator()(std::uint64_t bits) const {
    const Floats even{20};
    return even(bits) + even(bits << 21) + even(bits << 42);
  }
};

struct Index {
  __device__ int operator()(int index) const { return index; }
};

/// The reference finds one winner in each pass: the best of those that the last one beats.
__global__ void find_next(const float* values, int n, int* indices, int place) {
  const auto beats = [=](int a, int b) {
    return values[a] > values[b] || (values[a] == values[b] && a < b);
  };
  for (int index = first_cell(); index < n; index += grid_size()) {
    if (place > 0 && !beats(indices[place - 1], index)) continue;
    for (int holder = indices[place]; holder < 0 || beats(index, holder);) {
      holder = atomicCAS(&indices[place], holder, index);
    }
  }
}

void describe_selection(Trial& trial, const Size& size) {
  const int n = size.side;
  const float* values = trial.input<float>("values", n, Bell());
  int* indices = trial.output<int>("indices", k, [=](int* wanted) {
    tabulate(wanted, k, Always<int>{-1});
    for (int place = 0; place < k; ++place) {
      find_next<<<block_size, block_size>>>(values, n, wanted, place);
    }
  });
  trial.call(values, indices, n, k);
  trial.bytes = 1.0 * n * sizeof(float);

  const int* unsorted = trial.input_by_rule<int>("the library's indices", n, Index());
  int* sorted = trial.scratch<int>(n);
  float* sorted_values = trial.scratch<float>(n);
  trial.library_with_scratch([=](void* scratch, std::size_t& bytes) {
    const cudaError_t error = cub::DeviceRadixSort::SortPairsDescending(
        scratch, bytes, values, sorted_values, unsorted, sorted, n);
    if (scratch != nullptr) tabulate(indices, k, SameAs<int>{sorted});
    return error;
  });
}

Benchmark bench::declare() {
  return {"The 100 largest floats",
          {"cub::DeviceRadixSort", ""},
          {length(1 << 23)},
          describe_selection};
}
