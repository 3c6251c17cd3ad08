// expect: uninitialized
// A flag is set on one path only.
__global__ void search(int* out, int wanted) {
  bool found;
  for (int i = 0; i < 4; i++) {
    if (threadIdx.x + i == wanted) found = true;
  }
  if (found) out[threadIdx.x] = 1;  // <- here
}

int main() {
  int* out;
  cudaMalloc(&out, 32 * sizeof(int));
  search<<<1, 32>>>(out, 9);
  cudaFree(out);
}
