// Multiplies the second half of each row by the SiLU of its first half, in one pass over memory.
#include "../../chapters/19-language-models/packs.hpp"
#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 256;

// If the exponential overflows, this is a division by infinity, which rightly gives 0.
__device__ float silu(float gate) { return __fdividef(gate, 1 + __expf(-gate)); }

__global__ void apply_gates(const half* in, half* out, int rows, int cols) {
  const int first = (blockIdx.x * block_size + threadIdx.x) * pack_size;
  const int row = first / cols;
  const int col = first % cols;
  if (row >= rows) return;

  const half* row_in = &in[row * 2 * cols];
  const Pack gates = pack_at(&row_in[col]);
  const Pack values = pack_at(&row_in[cols + col]);
  Pack result;
  for (int cell = 0; cell < pack_size; ++cell) {
    result.cells[cell] = __float2half(silu(gates.cells[cell]) * __half2float(values.cells[cell]));
  }
  pack_at(&out[first]) = result;
}

void gated_activation(const half* in, half* out, int rows, int cols) {
  const int packs = rows * cols / pack_size;
  const int blocks = (packs + block_size - 1) / block_size;
  apply_gates<<<blocks, block_size>>>(in, out, rows, cols);
  CUDA_CHECK(cudaGetLastError());
}
