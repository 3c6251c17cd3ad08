// A block strides along a row, four halves at a time. The sigmoid comes from tanh, and it and the
// silu are each rounded to a half.
#include <cuda_fp16.h>

struct alignas(8) Four {
  half cells[4];
};

__global__ void gate_row(const Four* in, Four* out, int fours) {
  const int row = blockIdx.x;
  for (int at = threadIdx.x; at < fours; at += blockDim.x) {
    const Four gates = in[2 * row * fours + at];
    Four values = in[(2 * row + 1) * fours + at];
    for (int cell = 0; cell < 4; ++cell) {
      const float sigmoid = 0.5F + 0.5F * tanhf(0.5F * __half2float(gates.cells[cell]));
      values.cells[cell] *= gates.cells[cell] * __float2half(sigmoid);
    }
    out[row * fours + at] = values;
  }
}

void gated_activation(const half* in, half* out, int rows, int cols) {
  gate_row<<<rows, 64>>>(reinterpret_cast<const Four*>(in), reinterpret_cast<Four*>(out), cols / 4);
}
