// expect: crash
#include <cstdio>

__device__ int descend(const int* above, int depth) {
  int cells[16];
  for (int cell = 0; cell < 16; ++cell) cells[cell] = above[(cell + depth) % 16] + 1;
  return depth == 0 ? cells[0] : descend(cells, depth - 1) + cells[depth % 16];  // <- here
}

__global__ void start(int* cells, int depth) { cells[0] = descend(cells, depth); }

int main() {
  int* cells = nullptr;
  cudaMalloc(&cells, 16 * sizeof(int));
  cudaMemset(cells, 0, 16 * sizeof(int));
  for (const size_t stack_bytes : {32'768, 1024}) {
    cudaDeviceSetLimit(cudaLimitStackSize, stack_bytes);
    start<<<1, 1>>>(cells, 100);
    std::puts(cudaDeviceSynchronize() == cudaSuccess ? "fits" : "overflows");
  }
}
