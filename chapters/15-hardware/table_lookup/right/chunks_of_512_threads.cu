// Asks the runtime nothing: a block of 512 takes a chunk of 8,192 readings, and three blocks fit.
constexpr int table_size = 12'000;
constexpr int block_size = 512;
constexpr int chunk_size = 16 * block_size;

__global__ void __launch_bounds__(block_size, 3)
    look_up(const float* table, const float* readings, float* out, int n) {
  extern __shared__ float staged[];
  for (int slot = threadIdx.x; slot < table_size; slot += blockDim.x) staged[slot] = table[slot];
  __syncthreads();
  const int first = blockIdx.x * chunk_size;
  const int end = min(first + chunk_size, n);
  for (int index = first + threadIdx.x; index < end; index += blockDim.x) {
    const float below = floorf(readings[index]);
    const float share = readings[index] - below;
    const float* pair = staged + static_cast<int>(below);
    out[index] = (1 - share) * pair[0] + share * pair[1];
  }
}

void table_lookup(const float* table, const float* readings, float* out, int n) {
  const int blocks = (n + chunk_size - 1) / chunk_size;
  look_up<<<blocks, block_size, table_size * sizeof(float)>>>(table, readings, out, n);
}
