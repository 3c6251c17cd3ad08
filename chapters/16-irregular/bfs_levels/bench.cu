#include "../../../tests/harness/bench/program/benchmark.cuh"
#include "task.hpp"

using namespace bench;

// Both graphs are small enough in their work for a profile to run every level.
constexpr int usual_edges = 8;
constexpr int hub_edges = 16'384;
constexpr int vertices_per_hub = 16'384;
constexpr int path_length = 256;

/// With hubs, edges lead anywhere. Otherwise the graph is many paths, of which one is searched.
struct EdgeStart {
  bool has_hubs;

  __host__ __device__ int operator()(int vertex) const {
    return has_hubs ? vertex * usual_edges + vertex / vertices_per_hub * hub_edges : vertex;
  }
};

struct Target {
  bool has_hubs;
  int vertices;

  __device__ int operator()(int edge) const {
    if (has_hubs) return Drawn<Between<int>>{{0, vertices - 1}, 1}(edge);
    return min(edge + 1, min(edge | (path_length - 1), vertices - 1));
  }
};

/// The reference keeps no frontier.
__global__ void follow_level(Graph graph, int* levels, int level, bool* has_grown) {
  for (int vertex = first_cell(); vertex < graph.vertices; vertex += grid_size()) {
    if (levels[vertex] != level) continue;
    for (int edge = graph.edge_starts[vertex]; edge < graph.edge_starts[vertex + 1]; ++edge) {
      if (atomicCAS(&levels[graph.targets[edge]], -1, level + 1) == -1) *has_grown = true;
    }
  }
}

void describe_search(Trial& trial, const Size& size) {
  constexpr int source = 0;
  const int vertices = size.side;
  const bool has_hubs = size.flavor == "hubs";
  const EdgeStart start{has_hubs};
  const int edges = start(vertices);
  const Graph graph{vertices, edges, trial.input_by_rule<int>("edge_starts", vertices + 1, start),
                    trial.input_by_rule<int>("targets", edges, Target{has_hubs, vertices})};
  bool* has_grown = trial.scratch<bool>(1);
  int* levels = trial.output<int>("levels", vertices, [=](int* wanted) {
    tabulate(wanted, vertices, Always<int>{-1});
    tabulate(wanted + source, 1, Always<int>{0});
    bool goes_on = true;
    for (int level = 0; goes_on; ++level) {
      tabulate(has_grown, 1, Always<bool>{false});
      follow_level<<<blocks_for(vertices), block_size>>>(graph, wanted, level, has_grown);
      require(cudaMemcpy(&goes_on, has_grown, sizeof goes_on, cudaMemcpyDeviceToHost));
    }
  });
  trial.call(graph, source, levels);
  trial.bytes = (has_hubs ? 2.0 * vertices + edges : vertices) * sizeof(int);
}

Benchmark bench::declare() {
  return {"Search a graph",
          {},
          {length(1 << 17).with("hubs"), length(1 << 24).with("paths")},
          describe_search};
}
