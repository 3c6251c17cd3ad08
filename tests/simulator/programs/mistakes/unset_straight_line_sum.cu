// expect: uninitialized
// With no loop, even -G replaces the unset variable with a NaN.
__global__ void add_two(float* values) {
  float sum;
  sum += values[0];  // <- here
  values[1] = sum;   // <- here
}

int main() {
  float* values = nullptr;
  cudaMalloc(&values, 2 * sizeof(float));
  cudaMemset(values, 0, 2 * sizeof(float));
  add_two<<<1, 1>>>(values);
  cudaFree(values);
}
