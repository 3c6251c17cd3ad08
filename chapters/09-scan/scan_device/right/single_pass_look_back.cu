// One launch. A block publishes its total, and looks back until it meets a finished prefix.
constexpr int threads = 64;
constexpr int per_thread = 8;
constexpr int tile_size = threads * per_thread;

// A tile's state and its sum share one word, so that they are seen together.
using Word = unsigned long long;
constexpr Word has_total = 1ULL << 32;
constexpr Word has_prefix = 2ULL << 32;

__device__ int look_back(volatile Word* states, int tile, int total) {
  states[tile] = has_total | static_cast<unsigned>(total);
  int before = 0;
  for (int other = tile - 1; other >= 0; --other) {
    Word state = 0;
    while (state == 0) state = states[other];
    before += static_cast<int>(state);
    if (state & has_prefix) break;
  }
  states[tile] = has_prefix | static_cast<unsigned>(before + total);
  return before;
}

__global__ void scan_once(const int* in, int* out, int n, Word* states, Word* tickets) {
  __shared__ int sums[2][threads];
  __shared__ int tile;
  __shared__ int before_tile;
  const int thread = threadIdx.x;
  if (thread == 0) tile = static_cast<int>(atomicAdd(tickets, 1));
  __syncthreads();

  const int first = tile * tile_size + thread * per_thread;
  int own[per_thread];
  int sum = 0;
  for (int item = 0; item < per_thread; ++item) {
    if (first + item < n) sum += in[first + item];
    own[item] = sum;
  }
  int running = sum;
  for (int stride = 1, side = 0; stride < threads; stride *= 2, side ^= 1) {
    sums[side][thread] = running;
    __syncthreads();
    if (thread >= stride) running += sums[side][thread - stride];
  }
  if (thread == threads - 1) before_tile = look_back(states, tile, running);
  __syncthreads();
  for (int item = 0; item < per_thread && first + item < n; ++item) {
    out[first + item] = before_tile + (running - sum) + own[item];
  }
}

void scan_device(const int* in, int* out, int n) {
  const int tiles = (n + tile_size - 1) / tile_size;
  Word* states = nullptr;
  cudaMalloc(&states, (tiles + 1) * sizeof(Word));
  cudaMemset(states, 0, (tiles + 1) * sizeof(Word));
  scan_once<<<tiles, threads>>>(in, out, n, states, states + tiles);
  cudaFree(states);
}
