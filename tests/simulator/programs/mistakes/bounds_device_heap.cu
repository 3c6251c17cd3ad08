// expect: out-of-bounds
// A block from device malloc is overrun.
__global__ void scratch(int n) {
  int* cells = static_cast<int*>(malloc(n));
  for (int i = 0; i < n; i++) cells[i] = i;  // <- here
  free(cells);
}

int main() {
  scratch<<<1, 1>>>(8);
  cudaDeviceSynchronize();
}
