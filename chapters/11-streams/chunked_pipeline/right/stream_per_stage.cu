// The least that overlaps: two chunks, issued breadth first, with a stream for each stage.
__global__ void ease(float* samples, int n) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= n) return;
  const float sample = samples[index];
  samples[index] = sample * sample * (3 - 2 * sample);
}

void chunked_pipeline(float* samples, int n) {
  float *pinned, *device;
  cudaMallocHost(&pinned, n * sizeof(float));
  cudaMalloc(&device, n * sizeof(float));
  memcpy(pinned, samples, n * sizeof(float));
  cudaStream_t stages[3];
  for (cudaStream_t& stage : stages) cudaStreamCreateWithFlags(&stage, cudaStreamNonBlocking);
  cudaEvent_t done[2];
  for (cudaEvent_t& event : done) cudaEventCreateWithFlags(&event, cudaEventDisableTiming);

  const int bounds[] = {0, n / 2, n};
  for (int stage = 0; stage < 3; ++stage) {
    cudaStream_t stream = stages[stage];
    for (int chunk = 0; chunk < 2; ++chunk) {
      const int first = bounds[chunk], count = bounds[chunk + 1] - first;
      const size_t bytes = count * sizeof(float);
      if (count == 0) continue;
      if (stage > 0) cudaStreamWaitEvent(stream, done[chunk]);
      if (stage == 0)
        cudaMemcpyAsync(device + first, pinned + first, bytes, cudaMemcpyDefault, stream);
      if (stage == 1) ease<<<(count + 127) / 128, 128, 0, stream>>>(device + first, count);
      if (stage == 2)
        cudaMemcpyAsync(pinned + first, device + first, bytes, cudaMemcpyDefault, stream);
      cudaEventRecord(done[chunk], stream);
    }
  }
  cudaStreamSynchronize(stages[2]);
  memcpy(samples, pinned, n * sizeof(float));

  for (cudaStream_t stage : stages) cudaStreamDestroy(stage);
  for (cudaEvent_t event : done) cudaEventDestroy(event);
  cudaFree(device);
  cudaFreeHost(pinned);
}
