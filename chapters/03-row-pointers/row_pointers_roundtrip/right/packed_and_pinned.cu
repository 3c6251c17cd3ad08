// The rows are packed into pinned memory and cross in one copy each way, so no table is needed.
#include <cstring>

__global__ void accumulate(int* sums, const int* terms, size_t count) {
  const size_t index = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (index < count) sums[index] += terms[index];
}

void row_pointers_roundtrip(const int* const* a, const int* const* b, int* const* c, int rows,
                            int cols) {
  const size_t count = static_cast<size_t>(rows) * cols;
  const size_t row_bytes = cols * sizeof(int);
  int* staged = nullptr;
  int* device = nullptr;
  cudaMallocHost(&staged, 2 * count * sizeof(int));
  cudaMalloc(&device, 2 * count * sizeof(int));
  for (int row = 0; row < rows; ++row) {
    std::memcpy(staged + row * cols, a[row], row_bytes);
    std::memcpy(staged + count + row * cols, b[row], row_bytes);
  }

  cudaMemcpyAsync(device, staged, 2 * count * sizeof(int), cudaMemcpyHostToDevice);
  accumulate<<<(count + 255) / 256, 256>>>(device, device + count, count);
  cudaMemcpyAsync(staged, device, count * sizeof(int), cudaMemcpyDeviceToHost);
  cudaDeviceSynchronize();

  for (int row = 0; row < rows; ++row) std::memcpy(c[row], staged + row * cols, row_bytes);
  cudaFree(device);
  cudaFreeHost(staged);
}
