// A breadth-first search with a launch for each level, and a warp for each vertex of the frontier.
// Task, and the struct Graph: chapters/16-irregular/bfs_levels/task.hpp
#include "../../chapters/16-irregular/bfs_levels/task.hpp"
#include "../../chapters/cuda_check.hpp"

constexpr int block_size = 256;
constexpr int unreached = -1;

// The vertices that have been reached, level after level. Both pointers are device pointers.
struct Queue {
  int* vertices;
  int* length;
};

// The frontier is the part of the queue from `first` up to `end`.
__global__ void expand(Graph graph, int* levels, Queue queue, int first, int end, int next_level) {
  // TODO: follow the edges of the warp's vertex. Claim each new target, and add it to the queue.
}

int bfs_levels(Graph graph, int source, int* levels) {
  // TODO: allocate the queue, mark every vertex as unreached, and put in the source.
  // TODO: expand the frontier until it is empty, free the queue, and return the number of levels.
  return 0;
}
