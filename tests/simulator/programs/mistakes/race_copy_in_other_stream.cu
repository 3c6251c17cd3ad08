// expect: race
// The kernel does not wait for the copy of its input.
__global__ void twice(int* data) {
  data[threadIdx.x] *= 2;  // <- here
}

int main() {
  const int bytes = 32 * sizeof(int);
  int *host, *data;
  cudaMallocHost(&host, bytes);
  cudaMalloc(&data, bytes);
  for (int i = 0; i < 32; i++) host[i] = i;
  cudaStream_t copies, kernels;
  cudaStreamCreate(&copies);
  cudaStreamCreate(&kernels);
  cudaMemcpyAsync(data, host, bytes, cudaMemcpyHostToDevice, copies);  // <- here
  twice<<<1, 32, 0, kernels>>>(data);
  cudaDeviceSynchronize();
  cudaFree(data);
  cudaFreeHost(host);
}
