// A warp has a row and reads it twice, four halves at a time. The normalized value is rounded to a
// half, and the gain is applied in halves.
#include <cuda_fp16.h>

struct alignas(8) Four {
  half cells[4];
};

__global__ void normalize(const Four* in, const Four* gain, Four* out, int rows, int fours) {
  const int row = blockIdx.x * blockDim.y + threadIdx.y;
  if (row >= rows) return;
  float squares = 0;
  for (int at = threadIdx.x; at < fours; at += 32) {
    const Four four = in[row * fours + at];
    for (const float value : four.cells) squares += value * value;
  }
  for (int bit = 1; bit < 32; bit *= 2) squares += __shfl_xor_sync(~0U, squares, bit);
  const float root = sqrtf(squares / (4 * fours) + 1e-5F);
  for (int at = threadIdx.x; at < fours; at += 32) {
    Four four = in[row * fours + at];
    const Four gains = gain[at];
    for (int cell = 0; cell < 4; ++cell) {
      four.cells[cell] = __float2half(__half2float(four.cells[cell]) / root) * gains.cells[cell];
    }
    out[row * fours + at] = four;
  }
}

void rms_norm(const half* in, const half* gain, half* out, int rows, int cols) {
  normalize<<<(rows + 3) / 4, dim3(32, 4)>>>(reinterpret_cast<const Four*>(in),
                                             reinterpret_cast<const Four*>(gain),
                                             reinterpret_cast<Four*>(out), rows, cols / 4);
}
