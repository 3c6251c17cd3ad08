// One flat grid with a thread for every four pairs, and all the arithmetic in halves.
#include <cuda_fp16.h>

struct alignas(8) Four {
  half cells[4];
};

__global__ void rotate(Four* x, const int* positions, const float* cosines, const float* sines,
                       int rows, int heads) {
  const int thread = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = thread / 16;
  const int four = thread % 16;
  if (row >= rows) return;
  const int first_angle = positions[row / heads] * 64 + four * 4;
  const Four a = x[row * 32 + four];
  const Four b = x[row * 32 + 16 + four];
  Four new_a;
  Four new_b;
  for (int cell = 0; cell < 4; ++cell) {
    const half c = __float2half(cosines[first_angle + cell]);
    const half s = __float2half(sines[first_angle + cell]);
    new_a.cells[cell] = a.cells[cell] * c - b.cells[cell] * s;
    new_b.cells[cell] = a.cells[cell] * s + b.cells[cell] * c;
  }
  x[row * 32 + four] = new_a;
  x[row * 32 + 16 + four] = new_b;
}

void rotary_embedding(half* x, const int* positions, const float* cosines, const float* sines,
                      int tokens, int heads) {
  const int rows = tokens * heads;
  rotate<<<(rows + 15) / 16, 256>>>(reinterpret_cast<Four*>(x), positions, cosines, sines, rows,
                                    heads);
}
