// The tile waits in shared memory. One thread looks back, at sums that a fence and a flag hand
// over.
constexpr int block_size = 128;
constexpr int run_length = 15;
constexpr int tile_size = block_size * run_length;

struct Notice {
  unsigned sums[2];  // Of the tile alone, and of all so far.
  int posted;        // How many of those are there.
};

__device__ void post(volatile Notice& notice, int which, unsigned sum) {
  notice.sums[which] = sum;
  __threadfence();
  notice.posted = which + 1;
}

__device__ unsigned look_back(volatile Notice* notices, int tile, unsigned tile_sum) {
  post(notices[tile], 0, tile_sum);
  unsigned before = 0;
  for (int other = tile - 1; other >= 0; --other) {
    int posted = 0;
    while (posted == 0) posted = notices[other].posted;
    __threadfence();
    before += notices[other].sums[posted - 1];
    if (posted == 2) break;
  }
  post(notices[tile], 1, before + tile_sum);
  return before;
}

__global__ void scan_tiles(const int* in, int* out, unsigned n, Notice* notices) {
  __shared__ unsigned cells[tile_size];
  __shared__ unsigned before_run[block_size];
  __shared__ unsigned tile;
  __shared__ unsigned before_tile;
  if (threadIdx.x == 0) tile = atomicAdd(&notices[gridDim.x].posted, 1);
  __syncthreads();
  const unsigned first = tile * tile_size;
  for (int cell = threadIdx.x; cell < tile_size; cell += block_size) {
    cells[cell] = first + cell < n ? in[first + cell] : 0;
  }
  __syncthreads();

  unsigned* run = cells + threadIdx.x * run_length;
  for (int step = 1; step < run_length; ++step) run[step] += run[step - 1];
  __syncthreads();
  if (threadIdx.x == 0) {
    unsigned sum = 0;
    for (int thread = 0; thread < block_size; ++thread) {
      before_run[thread] = sum;
      sum += cells[(thread + 1) * run_length - 1];
    }
    before_tile = look_back(notices, tile, sum);
  }
  __syncthreads();

  for (int cell = threadIdx.x; cell < tile_size && first + cell < n; cell += block_size) {
    out[first + cell] = before_tile + before_run[cell / run_length] + cells[cell];
  }
}

void scan_fast(const int* in, int* out, int n) {
  const int tiles = (n - 1) / tile_size + 1;
  Notice* notices = nullptr;
  cudaMalloc(&notices, (tiles + 1) * sizeof(Notice));
  cudaMemset(notices, 0, (tiles + 1) * sizeof(Notice));
  scan_tiles<<<tiles, block_size>>>(in, out, n, notices);
  cudaFree(notices);
}
