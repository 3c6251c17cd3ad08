// expect: uninitialized
// A total from cudaMalloc is added to but never cleared.
__global__ void count(int* total) {
  atomicAdd(total, 1);  // <- here
}

int main() {
  int* total;
  cudaMalloc(&total, sizeof(int));
  count<<<2, 64>>>(total);
  cudaFree(total);
}
