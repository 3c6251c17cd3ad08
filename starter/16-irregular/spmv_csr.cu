// Multiplies a CSR matrix by a vector. A group of neighbouring lanes shares each row.
// Task, and the struct Csr: chapters/16-irregular/spmv_csr/task.hpp
#include "../../chapters/16-irregular/spmv_csr/task.hpp"
#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 256;
constexpr int lanes_per_row = 8;
constexpr unsigned all_lanes = 0xffffffff;

__global__ void multiply_rows(Csr matrix, const float* x, float* y) {
  // TODO: find the group's row, and add up this lane's share of its products.
  // TODO: add up the group's sums with shuffles, and let one lane store the result.
}

void spmv_csr(Csr matrix, const float* x, float* y) {
  // TODO: launch a group of lanes for each row.
}
