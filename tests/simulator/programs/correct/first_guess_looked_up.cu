// The first guess of an atomicCAS is an index, which is looked up before the swap.
#include <cstdio>

__global__ void find_largest(const int* values, int* position) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  int holder = *position;
  while (values[index] > values[holder]) {
    const int found = atomicCAS(position, holder, index);
    if (found == holder) return;
    holder = found;
  }
}

int main() {
  int* values;
  int* position;
  cudaMallocManaged(&values, 256 * sizeof(int));
  cudaMallocManaged(&position, sizeof(int));
  for (int index = 0; index < 256; ++index) values[index] = index * 77 % 256;
  *position = 0;
  find_largest<<<4, 64>>>(values, position);
  cudaDeviceSynchronize();
  puts(values[*position] == 255 ? "PASS" : "FAIL");
  cudaFree(values);
  cudaFree(position);
}
