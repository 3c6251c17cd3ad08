// Plain copies in the default stream. One event ends both intervals, and is recorded twice.
__global__ void square(const float* x, float* y, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    y[i] = x[i] * x[i];
  }
}

void time_with_events(const float* x, float* y, int n, float* kernel_ms, float* total_ms) {
  cudaEvent_t start, launch, stop;
  cudaEventCreate(&start);
  cudaEventCreate(&launch);
  cudaEventCreate(&stop);
  float* device;
  cudaMalloc(&device, 2 * sizeof(float) * n);

  cudaEventRecord(start);
  cudaMemcpy(device, x, n * sizeof(float), cudaMemcpyHostToDevice);
  cudaEventRecord(launch);
  square<<<16, 128>>>(device, device + n, n);
  cudaEventRecord(stop);
  cudaDeviceSynchronize();
  cudaEventElapsedTime(kernel_ms, launch, stop);

  cudaMemcpy(y, device + n, n * sizeof(float), cudaMemcpyDeviceToHost);
  cudaEventRecord(stop);
  while (cudaEventQuery(stop) == cudaErrorNotReady) {
  }
  cudaEventElapsedTime(total_ms, start, stop);

  cudaFree(device);
  cudaEventDestroy(start);
  cudaEventDestroy(launch);
  cudaEventDestroy(stop);
}
