// Kernels whose addresses come from data. The launches cover the items exactly.
#include <numeric>
#include <utility>

#include "buffers.cuh"

constexpr int threads = 256;
constexpr int all_rows = 1 << 19;
constexpr int short_row_limit = 24;
constexpr int long_row_limit = 400;
constexpr int rows_per_long_row = 20;
constexpr int ell_width = 16;
constexpr int fixed_table_size = 1 << 22;
constexpr int table_spacing = 16;
constexpr int all_queries = 1 << 21;
constexpr int vocabulary = 1 << 18;
constexpr int embedding_width = 128;
constexpr int all_tokens = 1 << 17;
constexpr int nodes = 1 << 24;
constexpr int walkers = 1 << 14;
constexpr int all_hops = 256;

// A warp waits for its longest row.
extern "C" __global__ void csr_thread_per_row(const int* row_starts, const int* cols,
                                              const float* values, const float* vector,
                                              float* out) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0.0f;
  for (int entry = row_starts[row]; entry < row_starts[row + 1]; ++entry) {
    sum += values[entry] * vector[cols[entry]];
  }
  out[row] = sum;
}

// The entries coalesce, but short rows leave lanes idle.
extern "C" __global__ void csr_warp_per_row(const int* row_starts, const int* cols,
                                            const float* values, const float* vector, float* out) {
  const int row = (blockIdx.x * blockDim.x + threadIdx.x) / warp_size;
  const int lane = threadIdx.x % warp_size;
  float sum = 0.0f;
  for (int entry = row_starts[row] + lane; entry < row_starts[row + 1]; entry += warp_size) {
    sum += values[entry] * vector[cols[entry]];
  }
  for (int distance = warp_size / 2; distance > 0; distance /= 2) {
    sum += __shfl_down_sync(all_lanes, sum, distance);
  }
  if (lane == 0) out[row] = sum;
}

// Rows of equal length, stored slot by slot, let a thread per row coalesce.
extern "C" __global__ void ell_thread_per_row(const int* cols, const float* values,
                                              const float* vector, float* out, int rows,
                                              int width) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0.0f;
  for (int slot = 0; slot < width; ++slot) {
    sum += values[slot * rows + row] * vector[cols[slot * rows + row]];
  }
  out[row] = sum;
}

// The first probes are common to all threads and stay cached; the last ones scatter.
extern "C" __global__ void search_sorted_table(const int* table, const int* queries, int* positions,
                                               int table_size) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  const int query = queries[index];
  int low = 0, high = table_size;
  while (low < high) {
    const int middle = (low + high) / 2;
    if (table[middle] < query) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  positions[index] = low;
}

// The rows are scattered, but a warp copies each one in contiguous pieces.
extern "C" __global__ void gather_embeddings(const float* embeddings, const int* tokens, float* out,
                                             int width) {
  const int position = (blockIdx.x * blockDim.x + threadIdx.x) / warp_size;
  const int row = tokens[position];
  for (int col = threadIdx.x % warp_size; col < width; col += warp_size) {
    out[position * width + col] = embeddings[row * width + col];
  }
}

// Each load needs the one before it, so latency sets the pace.
extern "C" __global__ void chase_links(const int* next, int* last_nodes, int hops) {
  const int walker = blockIdx.x * blockDim.x + threadIdx.x;
  int node = walker;
  for (int hop = 0; hop < hops; ++hop) node = next[node];
  last_nodes[walker] = node;
}

// Most rows are short and a few are long, as in a graph with hubs.
std::vector<int> uneven_row_starts() {
  std::vector<int> starts(all_rows + 1, 0);
  for (int row = 0; row < all_rows; ++row) {
    const int limit =
        random_bits(2 * row) % rows_per_long_row == 0 ? long_row_limit : short_row_limit;
    starts[row + 1] = starts[row] + 1 + random_bits(2 * row + 1) % limit;
  }
  return starts;
}

// Sattolo's shuffle makes a single cycle, so no walker is caught in a short, cached loop.
std::vector<int> random_cycle() {
  std::vector<int> next(nodes);
  std::iota(next.begin(), next.end(), 0);
  for (int node = nodes - 1; node > 0; --node) {
    std::swap(next[node], next[random_bits(node) % node]);
  }
  return next;
}

auto random_below(int limit) {
  return [limit](int index) { return random_bits(index) % limit; };
}

int main() {
  Buffers buffers;
  const std::vector<int> starts = uneven_row_starts();
  const std::vector<int> cycle = random_cycle();
  const int* row_starts = buffers.filled<int>(all_rows + 1, [&](int row) { return starts[row]; });
  const int* csr_cols = buffers.filled<int>(starts.back(), random_below(all_rows));
  const float* csr_values = buffers.filled<float>(starts.back(), random_signed);
  const int* ell_cols = buffers.filled<int>(all_rows * ell_width, random_below(all_rows));
  const float* ell_values = buffers.filled<float>(all_rows * ell_width, random_signed);
  const float* vector = buffers.filled<float>(all_rows, random_signed);
  const int* table = buffers.filled<int>(fixed_table_size, [](int index) {
    return index * table_spacing + random_bits(index) % table_spacing;
  });
  const int* queries =
      buffers.filled<int>(all_queries, random_below(fixed_table_size * table_spacing));
  const float* embeddings = buffers.filled<float>(vocabulary * embedding_width, random_signed);
  const int* tokens = buffers.filled<int>(all_tokens, random_below(vocabulary));
  const int* next = buffers.filled<int>(nodes, [&](int node) { return cycle[node]; });
  float* product = buffers.output<float>(all_rows);
  int* positions = buffers.output<int>(all_queries);
  float* gathered = buffers.output<float>(all_tokens * embedding_width);
  int* last_nodes = buffers.output<int>(walkers);

  constexpr int warps = threads / warp_size;
  csr_thread_per_row<<<all_rows / threads, threads>>>(row_starts, csr_cols, csr_values, vector,
                                                      product);
  csr_warp_per_row<<<all_rows / warps, threads>>>(row_starts, csr_cols, csr_values, vector,
                                                  product);
  ell_thread_per_row<<<all_rows / threads, threads>>>(ell_cols, ell_values, vector, product,
                                                      all_rows, ell_width);
  search_sorted_table<<<all_queries / threads, threads>>>(table, queries, positions,
                                                          fixed_table_size);
  gather_embeddings<<<all_tokens / warps, threads>>>(embeddings, tokens, gathered, embedding_width);
  chase_links<<<walkers / threads, threads>>>(next, last_nodes, all_hops);
}
