/// @file
/// What the probes of graphs share: printing, and the calls whose form changed with CUDA 13.
#pragma once

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <functional>
#include <vector>

struct Scenario {
  const char* name;
  std::function<void()> run;
};

/// The name without `cuda` or `cudaError`. It also clears the last error.
inline const char* name_of(cudaError_t error) {
  cudaGetLastError();
  return cudaGetErrorName(error) + std::strlen(error == cudaSuccess ? "cuda" : "cudaError");
}

#define SHOW(...) std::printf("  %s -> %s\n", #__VA_ARGS__, name_of(__VA_ARGS__))
#define PRINT(...) std::printf("  %s = %d\n", #__VA_ARGS__, static_cast<int>(__VA_ARGS__))

#if CUDART_VERSION >= 13000
#define NO_EDGE_DATA nullptr,
#else
#define NO_EDGE_DATA
#endif

inline std::vector<cudaGraphNode_t> nodes_of(cudaGraph_t graph) {
  size_t count = 0;
  cudaGraphGetNodes(graph, nullptr, &count);
  std::vector<cudaGraphNode_t> nodes(count);
  if (count != 0) cudaGraphGetNodes(graph, nodes.data(), &count);
  return nodes;
}

/// The type of each node, and the edges as pairs of positions in that list.
inline void show_graph(cudaGraph_t graph) {
  const std::vector<cudaGraphNode_t> nodes = nodes_of(graph);
  std::printf("  types:");
  for (cudaGraphNode_t node : nodes) {
    cudaGraphNodeType type;
    cudaGraphNodeGetType(node, &type);
    std::printf(" %d", type);
  }
  size_t count = 0;
  cudaGraphGetEdges(graph, nullptr, nullptr, NO_EDGE_DATA & count);
  std::vector<cudaGraphNode_t> from(count), to(count);
  if (count != 0) cudaGraphGetEdges(graph, from.data(), to.data(), NO_EDGE_DATA & count);
  const auto position = [&](cudaGraphNode_t node) {
    return static_cast<int>(std::find(nodes.begin(), nodes.end(), node) - nodes.begin());
  };
  std::vector<std::pair<int, int>> edges(count);
  for (size_t edge = 0; edge < count; edge++)
    edges[edge] = {position(from[edge]), position(to[edge])};
  std::sort(edges.begin(), edges.end());
  std::printf("; edges:");
  for (const auto& [first, second] : edges) std::printf(" %d>%d", first, second);
  cudaGraphGetRootNodes(graph, nullptr, &count);
  std::printf("; roots: %zu\n", count);
}

inline void run_all(const std::vector<Scenario>& scenarios) {
  for (const Scenario& scenario : scenarios) {
    std::printf("%s\n", scenario.name);
    scenario.run();
  }
}
