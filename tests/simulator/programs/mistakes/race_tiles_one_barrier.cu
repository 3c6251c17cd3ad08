// expect: race
// The next tiles are loaded while the last ones are still read.
#include <cstdio>
#include <vector>

constexpr int N = 64, TILE = 16;

__global__ void square(const int* m, int* out) {
  __shared__ int left[TILE][TILE], right[TILE][TILE];
  int x = threadIdx.x, y = threadIdx.y;
  int row = blockIdx.y * TILE + y, col = blockIdx.x * TILE + x;
  int acc = 0;
  for (int base = 0; base < N; base += TILE) {
    left[y][x] = m[row * N + base + x];  // <- here
    right[y][x] = m[(base + y) * N + col];
    __syncthreads();
    for (int k = 0; k < TILE; k++) acc += left[y][k] * right[k][x];  // <- here
  }
  out[row * N + col] = acc;
}

int main() {
  const size_t bytes = N * N * sizeof(int);
  std::vector<int> m(N * N), out(N * N);
  for (int i = 0; i < N * N; i++) m[i] = i % 11;

  int *d_m, *d_out;
  cudaMalloc(&d_m, bytes);
  cudaMalloc(&d_out, bytes);
  cudaMemcpy(d_m, m.data(), bytes, cudaMemcpyHostToDevice);
  square<<<dim3(N / TILE, N / TILE), dim3(TILE, TILE)>>>(d_m, d_out);
  cudaMemcpy(out.data(), d_out, bytes, cudaMemcpyDeviceToHost);
  cudaFree(d_m);
  cudaFree(d_out);

  printf("out[0] = %d\n", out[0]);
  return 0;
}
