// expect: out-of-bounds
// The size is a count of floats, and the host's overrun stays inside the page.
int main() {
  float* values = nullptr;
  cudaMallocManaged(&values, 100);  // <- here
  for (int index = 0; index < 100; ++index) values[index] = 0;
  cudaFree(values);
}
