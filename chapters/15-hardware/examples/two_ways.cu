// Half of the threads take each side of a branch. Predict how much it matters which half.
//   ./workbook profile chapters/15-hardware/examples/two_ways.cu
#include <vector>

#include "../../cuda_check.hpp"

constexpr int block_size = 256;
constexpr int blocks = 132;
constexpr int rounds = 1000;

__host__ __device__ unsigned stir(unsigned value, bool is_first_way, int rounds) {
  if (is_first_way) {
    for (int round = 0; round < rounds; ++round) value = (value ^ (value >> 7)) * 5;
  } else {
    for (int round = 0; round < rounds; ++round) value = (value * 9) ^ (value >> 3);
  }
  return value;
}

template <int run>
__global__ void take_turns(unsigned* out, int rounds) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  out[index] = stir(index, index / run % 2 == 0, rounds);
}

template <int run>
bool stirs_right(unsigned* out) {
  take_turns<run><<<blocks, block_size>>>(out, rounds);
  CUDA_CHECK(cudaGetLastError());
  std::vector<unsigned> results(block_size);
  CUDA_CHECK(
      cudaMemcpy(results.data(), out, block_size * sizeof(unsigned), cudaMemcpyDeviceToHost));
  for (int index = 0; index < block_size; ++index) {
    if (results[index] != stir(index, index / run % 2 == 0, rounds)) return false;
  }
  return true;
}

int main() {
  unsigned* out = nullptr;
  CUDA_CHECK(cudaMalloc(&out, blocks * block_size * sizeof(unsigned)));
  const bool right = stirs_right<1>(out) && stirs_right<16>(out) && stirs_right<32>(out);
  CUDA_CHECK(cudaFree(out));
  return right ? 0 : 1;
}
