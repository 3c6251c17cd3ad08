// Multiplies an ELL matrix by a vector.
// Task, and the struct Ell: chapters/16-irregular/spmv_ell/task.hpp
#include "../../chapters/16-irregular/spmv_ell/task.hpp"
#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 256;
constexpr int padding = -1;

__global__ void multiply_rows(Ell matrix, const float* x, float* y) {
  // TODO: add up a row's products, and leave out its padding.
}

void spmv_ell(Ell matrix, const float* x, float* y) {
  // TODO: launch the kernel.
}
