// A block has 128 tokens. Each thread first scores one token, and then sums one column. Chunks
// leave finished averages with the logarithms of their weights, in memory from cudaMallocAsync.
#include <cuda_fp16.h>

#include "../task.hpp"

constexpr int side = 128;  // Of a head, and of a chunk.

struct alignas(16) Eight {
  half cells[8];
};

struct Average {
  float log_weight;
  float cells[side];
};

__global__ void average_chunks(const half* q, PagedCache cache, Average* averages) {
  __shared__ float queries[4][side];
  __shared__ float scores[4][side];
  __shared__ long long starts[side];
  const int own = threadIdx.x;
  const int sequence = blockIdx.z;
  const int first_row = (sequence * cache.groups + blockIdx.y) * 4;
  const int first = blockIdx.x * side;
  const int count = min(side, cache.lengths[sequence] - first);
  if (count <= 0) return;
  for (int head = 0; head < 4; ++head) queries[head][own] = q[(first_row + head) * side + own];
  __syncthreads();

  if (own < count) {
    const long long page = cache.page_table[sequence * cache.table_cols + (first + own) / 16];
    starts[own] = ((page * cache.groups + blockIdx.y) * 16 + own % 16) * side;
    float dots[4] = {};
    for (int col = 0; col < side; col += 8) {
      const Eight key = *reinterpret_cast<const Eight*>(&cache.keys[starts[own] + col]);
      for (int cell = 0; cell < 8; ++cell) {
        const float factor = key.cells[cell];
        for (int head = 0; head < 4; ++head) dots[head] += queries[head][col + cell] * factor;
      }
    }
    for (int head = 0; head < 4; ++head) scores[head][own] = dots[head] / sqrtf(side);
  }
  __syncthreads();

  // Each warp turns the scores of one head into shares.
  float* row = scores[own / 32];
  float highest = -INFINITY;
  float total = 0;
  for (int token = 0; token < count; ++token) highest = fmaxf(highest, row[token]);
  for (int token = 0; token < count; ++token) total += expf(row[token] - highest);
  __syncwarp();
  for (int token = own % 32; token < count; token += 32) {
    row[token] = expf(row[token] - highest) / total;
  }
  Average* results = &averages[first_row * gridDim.x + blockIdx.x];
  if (own % 32 == 0) results[own / 32 * gridDim.x].log_weight = highest + logf(total);
  __syncthreads();

  float sums[4] = {};
  for (int token = 0; token < count; ++token) {
    const float value = cache.values[starts[token] + own];
    for (int head = 0; head < 4; ++head) sums[head] += scores[head][token] * value;
  }
  for (int head = 0; head < 4; ++head) results[head * gridDim.x].cells[own] = sums[head];
}

__global__ void merge(const Average* averages, const int* lengths, half* out, int heads,
                      int most_chunks) {
  const Average* own = &averages[blockIdx.x * most_chunks];
  float highest = -INFINITY;
  float total = 0;
  float sum = 0;
  for (int chunk = 0; chunk * side < lengths[blockIdx.x / heads]; ++chunk) {
    const float top = fmaxf(highest, own[chunk].log_weight);
    const float weight = expf(own[chunk].log_weight - top);
    total = total * expf(highest - top) + weight;
    sum = sum * expf(highest - top) + weight * own[chunk].cells[threadIdx.x];
    highest = top;
  }
  out[blockIdx.x * side + threadIdx.x] = __float2half(sum / total);
}

void paged_decode(const half* q, PagedCache cache, half* out, int sequences) {
  const int chunks = (cache.table_cols + 7) / 8;
  const int heads = 4 * cache.groups;
  Average* averages = nullptr;
  cudaMallocAsync(&averages, sizeof(Average) * sequences * heads * chunks, nullptr);
  average_chunks<<<dim3(chunks, cache.groups, sequences), side>>>(q, cache, averages);
  merge<<<sequences * heads, side>>>(averages, cache.lengths, out, heads, chunks);
  cudaFreeAsync(averages, nullptr);
}
