// expect: race
// The host refills a pinned buffer that is still being copied.
int main() {
  int *staging, *data;
  cudaMallocHost(&staging, 128);
  cudaMalloc(&data, 256);
  for (int chunk = 0; chunk < 2; chunk++) {
    for (int i = 0; i < 32; i++) staging[i] = chunk + i;                       // <- here
    cudaMemcpyAsync(data + 32 * chunk, staging, 128, cudaMemcpyHostToDevice);  // <- here
  }
  cudaDeviceSynchronize();
  cudaFree(data);
  cudaFreeHost(staging);
}
