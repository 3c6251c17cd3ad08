// A breadth-first search with a launch for each level, and a warp for each vertex of the frontier.
#include "../../chapters/16-irregular/bfs_levels/task.hpp"
#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 256;
constexpr int lanes_per_vertex = 32;
constexpr int vertices_per_block = block_size / lanes_per_vertex;
constexpr int unreached = -1;

// The vertices that have been reached, level after level. None enters twice.
struct Queue {
  int* vertices;
  int* length;
};

__global__ void start_search(int source, int* levels, Queue queue) {
  levels[source] = 0;
  queue.vertices[0] = source;
  *queue.length = 1;
}

// Of all the threads that find a vertex, exactly one gets true.
__device__ bool claim(int* levels, int vertex, int level) {
  return atomicCAS(&levels[vertex], unreached, level) == unreached;
}

// The frontier is the part of the queue from `first` up to `end`.
__global__ void expand(Graph graph, int* levels, Queue queue, int first, int end, int next_level) {
  const int place = first + blockIdx.x * vertices_per_block + threadIdx.x / lanes_per_vertex;
  if (place >= end) return;
  const int vertex = queue.vertices[place];
  const int lane = threadIdx.x % lanes_per_vertex;
  const int edges_end = graph.edge_starts[vertex + 1];
  for (int edge = graph.edge_starts[vertex] + lane; edge < edges_end; edge += lanes_per_vertex) {
    const int target = graph.targets[edge];
    if (claim(levels, target, next_level)) queue.vertices[atomicAdd(queue.length, 1)] = target;
  }
}

int bfs_levels(Graph graph, int source, int* levels) {
  Queue queue{};
  CUDA_CHECK(cudaMalloc(&queue.vertices, graph.vertices * sizeof(int)));
  CUDA_CHECK(cudaMalloc(&queue.length, sizeof(int)));
  // An int whose bytes are all 0xff is -1.
  CUDA_CHECK(cudaMemset(levels, 0xff, graph.vertices * sizeof(int)));
  start_search<<<1, 1>>>(source, levels, queue);
  CUDA_CHECK(cudaGetLastError());

  int level_count = 0;
  int first = 0;
  int end = 1;
  while (first < end) {
    ++level_count;
    const int blocks = (end - first + vertices_per_block - 1) / vertices_per_block;
    expand<<<blocks, block_size>>>(graph, levels, queue, first, end, level_count);
    CUDA_CHECK(cudaGetLastError());
    first = end;
    CUDA_CHECK(cudaMemcpy(&end, queue.length, sizeof end, cudaMemcpyDeviceToHost));
  }

  CUDA_CHECK(cudaFree(queue.length));
  CUDA_CHECK(cudaFree(queue.vertices));
  return level_count;
}
