// expect: uninitialized
// Both NaNs are the same constant in the PTX. Only one of them stands for an unset variable.
#include <cmath>

__global__ void mark_missing(float* values) { values[2] = NAN; }

__global__ void add_two(float* values) {
  float sum;
  sum += values[0];  // <- here
  values[1] = sum;   // <- here
}

int main() {
  float* values = nullptr;
  cudaMalloc(&values, 3 * sizeof(float));
  cudaMemset(values, 0, 3 * sizeof(float));
  mark_missing<<<1, 1>>>(values);
  add_two<<<1, 1>>>(values);
  cudaFree(values);
}
