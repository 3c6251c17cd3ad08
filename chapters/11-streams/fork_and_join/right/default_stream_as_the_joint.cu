// No events: the default stream waits for ordinary streams, and they wait for it.
__global__ void level(const int* image, int* levels, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) levels[i] = image[i] >> 4;
}

__global__ void differ(const int* levels, int* out, int rows, int cols, int dy, int dx) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= rows * cols) return;
  const bool is_inside = i / cols + dy < rows && i % cols + dx < cols;
  out[i] = is_inside ? levels[i + dy * cols + dx] - levels[i] : 0;
}

__global__ void combine(const int* across, const int* down, int* edges, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) edges[i] = abs(across[i]) + abs(down[i]);
}

void fork_and_join(const int* image, int* levels, int* across, int* down, int* edges, int rows,
                   int cols) {
  const int n = rows * cols, blocks = (n + 127) / 128;
  cudaStream_t streams[2];
  for (cudaStream_t& stream : streams) cudaStreamCreate(&stream);
  level<<<blocks, 128>>>(image, levels, n);
  differ<<<blocks, 128, 0, streams[0]>>>(levels, across, rows, cols, 0, 1);
  differ<<<blocks, 128, 0, streams[1]>>>(levels, down, rows, cols, 1, 0);
  combine<<<blocks, 128>>>(across, down, edges, n);
  cudaDeviceSynchronize();
  for (cudaStream_t stream : streams) cudaStreamDestroy(stream);
}
