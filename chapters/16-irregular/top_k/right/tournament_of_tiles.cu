// No keys and no histograms. Each block sorts a tile with a bitonic network and passes its best k
// on to the next round, until one tile is left.
#include <utility>

constexpr int tile = 512;
constexpr int nobody = -1;

struct alignas(8) Entrant {
  float value;
  int index;
};

__device__ bool beats(Entrant a, Entrant b) {
  if (a.index == nobody || b.index == nobody) return a.index != nobody;
  return a.value > b.value || (a.value == b.value && a.index < b.index);
}

// In the first round `from` is null, and everybody takes part.
__global__ void play(const float* values, const int* from, int count, int* to, int k) {
  __shared__ Entrant field[tile];
  const int thread = threadIdx.x;
  for (int slot = thread; slot < tile; slot += tile / 2) {
    const int at = blockIdx.x * tile + slot;
    const int index = at >= count ? nobody : from != nullptr ? from[at] : at;
    field[slot] = {index == nobody ? 0 : values[index], index};
  }
  for (int run = 2; run <= tile; run *= 2) {
    for (int gap = run / 2; gap > 0; gap /= 2) {
      __syncthreads();
      const int left = 2 * thread - (thread & (gap - 1));
      const Entrant a = field[left];
      const Entrant b = field[left + gap];
      if (beats(b, a) == ((left & run) == 0)) {
        field[left] = b;
        field[left + gap] = a;
      }
    }
  }
  __syncthreads();
  if (thread < k) to[blockIdx.x * k + thread] = field[thread].index;
}

int tiles_for(int count) { return (count + tile - 1) / tile; }

void top_k(const float* values, int* indices, int n, int k) {
  const size_t room = size_t(tiles_for(n)) * k;
  int* scratch = nullptr;
  cudaMalloc(&scratch, 2 * room * sizeof(int));
  int* to = scratch;
  int* spare = scratch + room;
  const int* from = nullptr;
  for (; n > tile; n = tiles_for(n) * k) {
    play<<<tiles_for(n), tile / 2>>>(values, from, n, to, k);
    from = to;
    std::swap(to, spare);
  }
  play<<<1, tile / 2>>>(values, from, n, indices, k);
  cudaFree(scratch);
}
