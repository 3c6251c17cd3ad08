// expect: timeout
// The loop of a reduction goes on while its step is zero.
// flags: --max-instructions 1000000
__global__ void sum(int* out) {
  int total = 0;
  for (int step = 16; step >= 0; step /= 2) total += step;  // <- here
  *out = total;
}

int main() {
  int* out;
  cudaMalloc(&out, 4);
  sum<<<1, 32>>>(out);
  cudaFree(out);
}
