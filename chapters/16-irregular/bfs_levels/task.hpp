/// @file
/// Exercise bfs_levels: search a graph breadth first, and look only at the frontier.
#ifndef WORKBOOK_BFS_LEVELS_TASK
#define WORKBOOK_BFS_LEVELS_TASK

/// A directed graph. The edges that leave `vertex` are those from `edge_starts[vertex]` up to, but
/// not including, `edge_starts[vertex + 1]`.
struct Graph {
  int vertices;            ///< From 1 to 2^24.
  int edges;               ///< From 0 to 2^30. If it is 0, `targets` is null.
  const int* edge_starts;  ///< `vertices + 1` ints that never fall, from 0 to `edges`.
  const int* targets;      ///< The vertex to which each edge leads.
};

/// Sets `levels[vertex]` to the fewest edges on any path from `source` to that vertex, or to -1 if
/// there is no path. The source has level 0.
///
/// A vertex may have any number of edges. Several may lead to one target, or to the vertex itself.
///
/// All pointers are device pointers, those in `graph` too. The host may read counts between
/// launches. The function frees what it allocates, except for scratch memory that it keeps for its
/// next call.
///
/// @param graph its arrays must not change
/// @param source from 0 to `graph.vertices - 1`
/// @param levels `graph.vertices` ints; they hold garbage on entry
/// @return the number of levels, which is one more than the highest
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes, as those from `cudaMalloc` do.
///
/// @par Budget
/// Kernels of your own do the search. The budget is judged on 10,007 vertices, with a hub of 6,000
/// edges and a path of 300. At least 2,048 threads share the work. No thread loads more than 2,048
/// words from global memory in one launch, and all together load at most 48 bytes for each edge.
int bfs_levels(Graph graph, int source, int* levels);

#endif
