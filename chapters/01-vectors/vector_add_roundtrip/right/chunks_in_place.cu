// One small allocation serves the vectors a chunk at a time, and the sum overwrites an input.
constexpr int chunk = 50000;

__global__ void accumulate(float* sums, const float* terms, int count) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < count) sums[index] += terms[index];
}

void vector_add_roundtrip(const float* a, const float* b, float* c, int n) {
  float* pool = nullptr;
  cudaMalloc(&pool, 2 * sizeof(float) * chunk);
  for (int start = 0; start < n; start += chunk) {
    const int count = n - start < chunk ? n - start : chunk;
    cudaMemcpy(pool, a + start, count * sizeof(float), cudaMemcpyDefault);
    cudaMemcpy(pool + chunk, b + start, count * sizeof(float), cudaMemcpyDefault);
    accumulate<<<(count + 127) / 128, 128>>>(pool, pool + chunk, count);
    cudaMemcpy(c + start, pool, count * sizeof(float), cudaMemcpyDefault);
  }
  cudaFree(pool);
}
