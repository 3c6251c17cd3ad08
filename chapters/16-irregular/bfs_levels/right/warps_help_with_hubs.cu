// Two frontiers that swap, and a thread for each vertex. A warp works together only on the vertices
// with many edges. As an unsigned number -1 is the largest, so atomicMin can claim a vertex.
#include "../task.hpp"

#include <utility>

constexpr int threads = 128;
constexpr int many_edges = 32;

__global__ void reset(int* levels, int* frontier, int vertices, int source) {
  const int vertex = blockIdx.x * threads + threadIdx.x;
  if (vertex < vertices) levels[vertex] = vertex == source ? 0 : -1;
  if (vertex == 0) frontier[0] = source;
}

__global__ void step(Graph g, const int* frontier, int size, int* next, int* next_size,
                     unsigned* levels, unsigned level) {
  const auto visit = [&](int first, int end, int stride) {
    for (int edge = first; edge < end; edge += stride) {
      const int target = g.targets[edge];
      if (atomicMin(levels + target, level) > level) next[atomicAdd(next_size, 1)] = target;
    }
  };
  const int place = blockIdx.x * threads + threadIdx.x;
  const int first = place < size ? g.edge_starts[frontier[place]] : 0;
  const int end = place < size ? g.edge_starts[frontier[place] + 1] : 0;
  const bool is_hub = end - first >= many_edges;
  for (unsigned hubs = __ballot_sync(~0U, is_hub); hubs != 0; hubs &= hubs - 1) {
    const int owner = __ffs(hubs) - 1;
    visit(__shfl_sync(~0U, first, owner) + place % 32, __shfl_sync(~0U, end, owner), 32);
  }
  if (!is_hub) visit(first, end, 1);
}

int bfs_levels(Graph g, int source, int* levels) {
  int* scratch = nullptr;
  cudaMalloc(&scratch, sizeof(int) * (2 * g.vertices + 1));
  int* frontier = scratch + 1;
  int* next = frontier + g.vertices;
  reset<<<g.vertices / threads + 1, threads>>>(levels, frontier, g.vertices, source);
  int level = 0;
  for (int size = 1; size > 0; std::swap(frontier, next)) {
    cudaMemset(scratch, 0, sizeof(int));
    step<<<size / threads + 1, threads>>>(g, frontier, size, next, scratch,
                                          reinterpret_cast<unsigned*>(levels), ++level);
    cudaMemcpy(&size, scratch, sizeof size, cudaMemcpyDeviceToHost);
  }
  cudaFree(scratch);
  return level;
}
