// expect: out-of-bounds
// A helper runs from one local array into the next.
__device__ void clear(int* cells, int n) {
  for (int i = 0; i <= n; i++) cells[i] = 0;  // <- here
}

__global__ void work(int* out) {
  int first[4], second[4] = {1, 2, 3, 4}, third[4] = {};
  clear(first, 4);
  *out = first[0] + second[0] + third[0];
}

int main() {
  int* out;
  cudaMalloc(&out, sizeof(int));
  work<<<1, 1>>>(out);
  cudaFree(out);
}
