// expect: crash
// A device function has no base case.
__device__ int depth(int n) {
  return depth(n + 1) + 1;  // <- here
}

__global__ void work(int* out) { *out = depth(0); }

int main() {
  int* out;
  cudaMalloc(&out, 4);
  work<<<1, 1>>>(out);
  cudaFree(out);
}
