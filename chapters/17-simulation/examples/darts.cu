// Estimates pi from the share of random darts that land in a quarter of a circle.
//   ./workbook run chapters/17-simulation/examples/darts.cu --optimized -- THREADS
#include <curand_kernel.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "../../cuda_check.hpp"
#include "../../stopwatch.hpp"

constexpr int block_size = 256;
constexpr int darts_per_thread = 64;

template <class Generator>
__global__ void throw_darts(unsigned long long seed, int* hits) {
  const int thread = blockIdx.x * block_size + threadIdx.x;
  Generator state;
  curand_init(seed, /*subsequence=*/thread, /*offset=*/0, &state);

  int own_hits = 0;
  for (int dart = 0; dart < darts_per_thread; ++dart) {
    const float x = curand_uniform(&state);
    const float y = curand_uniform(&state);
    if (x * x + y * y <= 1) ++own_hits;
  }
  atomicAdd(hits, own_hits);
}

// Says whether the estimate is within five standard errors.
template <class Generator>
bool estimate_pi(const char* name, int threads) {
  constexpr unsigned long long seed = 1;
  int* device_hits = nullptr;
  CUDA_CHECK(cudaMalloc(&device_hits, sizeof(int)));
  const float milliseconds = milliseconds_of([&] {
    CUDA_CHECK(cudaMemset(device_hits, 0, sizeof(int)));
    throw_darts<Generator><<<threads / block_size, block_size>>>(seed, device_hits);
  });
  int hits = 0;
  CUDA_CHECK(cudaMemcpy(&hits, device_hits, sizeof(int), cudaMemcpyDeviceToHost));
  CUDA_CHECK(cudaFree(device_hits));

  const double darts = 1.0 * threads * darts_per_thread;
  const double share = hits / darts;
  const double standard_error = 4 * std::sqrt(share * (1 - share) / darts);
  std::printf("%s: %.4f, give or take %.4f, in %.3f ms\n", name, 4 * share, standard_error,
              milliseconds);
  return std::abs(4 * share - M_PI) < 5 * standard_error;
}

int main(int argc, char** argv) {
  const int threads = argc > 1 ? static_cast<int>(std::strtol(argv[1], nullptr, 10)) : 1024;
  if (threads <= 0 || threads > 1 << 24 || threads % block_size != 0) {
    std::fprintf(stderr, "Give a multiple of %d threads, up to 2^24.\n", block_size);
    return EXIT_FAILURE;
  }
  const bool philox_is_close = estimate_pi<curandStatePhilox4_32_10_t>("Philox", threads);
  const bool xorwow_is_close = estimate_pi<curandState>("XORWOW", threads);
  return philox_is_close && xorwow_is_close ? EXIT_SUCCESS : EXIT_FAILURE;
}
