#include <numeric>
#include <utility>

#include "irregular_cases.hpp"
#include "task.hpp"

using namespace irregular;

namespace {

constexpr int most_vertices = 1 << 24;

Shapes graphs() {
  return {sized("vertices", 1, "bare", "with no edge"),
          sized("vertices", 2, "path", "in a path"),
          sized("vertices", 3, "bare", "with no edge"),
          sized("vertices", 4, "sink", "where no edge leaves the source"),
          sized("vertices", 5, "repeats", "with loops, and each edge 40 times"),
          sized("vertices", 7, "ring", "in a ring that leads both ways"),
          sized("vertices", 9),
          sized("vertices", 33),
          sized("vertices", 161, "layers", "in layers of 40 with all edges between them"),
          sized("vertices", 257, "repeats", "with loops, and each edge 40 times"),
          sized("vertices", 2051, "star", "all next to the source"),
          sized("vertices", 10'007, "mixed", "with a hub and a long path").measured(),
          sized("vertices", 1100, "path", "in a path").large(),
          sized("vertices", 100'003, "dense", "with a frontier of over 65,536").large(),
          sized("vertices", 70'001, "path", "in a path").gpu_only(),
          sized("vertices", 4'000'037).gpu_only()};
}

using Edges = std::vector<std::pair<int, int>>;

/// Each vertex from `first` up to `end` gets some edges to others of them.
void add_random_edges(Case& test, int first, int end, int most, Edges& edges) {
  for (int from = first; from < end; ++from) {
    for (int left = test.random.integer(from == 0 ? 2 : 0, most); left > 0; --left) {
      edges.emplace_back(from, test.random.integer(first, end - 1));
    }
  }
}

/// The source leads to a hub, which leads into a tangle, and to a path. A tenth of the vertices
/// have edges into the tangle, and cannot be reached.
void add_mixed_edges(Case& test, int vertices, Edges& edges) {
  const int path_end = std::min(300, vertices / 2);
  const int tangle_end = vertices - vertices / 10;
  const auto in_tangle = [&] { return test.random.integer(path_end, tangle_end - 1); };
  for (int from = 0; from + 1 < path_end; ++from) edges.emplace_back(from, from + 1);
  edges.emplace_back(0, path_end);
  for (int edge = 0; edge < 6000; ++edge) edges.emplace_back(path_end, in_tangle());
  add_random_edges(test, path_end + 1, tangle_end, 8, edges);
  for (int from = tangle_end; from < vertices; ++from) edges.emplace_back(from, in_tangle());
}

/// Vertex 0 is the source.
Edges edges_for(Case& test) {
  constexpr int layer = 40;
  const std::string& flavor = test.shape.flavor;
  const int vertices = test.shape.count();
  Edges edges;
  if (flavor.empty() || flavor == "repeats") add_random_edges(test, 0, vertices, 4, edges);
  if (flavor == "dense") add_random_edges(test, 0, vertices, 12, edges);
  if (flavor == "mixed") add_mixed_edges(test, vertices, edges);
  for (int vertex = 1; vertex < vertices; ++vertex) {
    if (flavor == "path" || flavor == "ring") edges.emplace_back(vertex - 1, vertex);
    if (flavor == "ring" || flavor == "sink") edges.emplace_back(vertex, vertex - 1);
    if (flavor == "star" || (flavor == "dense" && vertex % 10 < 7)) edges.emplace_back(0, vertex);
    if (flavor == "repeats") edges.emplace_back(vertex, vertex);
    if (flavor != "layers") continue;
    const int last_before = (vertex - 1) / layer * layer;
    for (int from = std::max(0, last_before - layer + 1); from <= last_before; ++from) {
      edges.emplace_back(from, vertex);
    }
  }
  if (flavor == "ring") edges.insert(edges.end(), {{0, vertices - 1}, {vertices - 1, 0}});
  if (flavor != "repeats") return edges;
  Edges repeated;
  for (const auto& edge : edges) repeated.insert(repeated.end(), 40, edge);
  return repeated;
}

/// The vertices are renumbered at random, so that neither the source nor a path has a usual place.
struct Search {
  std::vector<int> starts;
  std::vector<int> targets;
  int source;

  explicit Search(Case& test) {
    const int vertices = test.shape.count();
    std::vector<int> numbers(vertices);
    std::iota(numbers.begin(), numbers.end(), 0);
    for (int at = 1; at < vertices; ++at)
      std::swap(numbers[at], numbers[test.random.integer(0, at)]);
    source = numbers[0];

    const Edges edges = edges_for(test);
    std::vector<int> degrees(vertices);
    for (const auto& [from, to] : edges) ++degrees[numbers[from]];
    starts = starts_of(vertices, [&](int vertex) { return degrees[vertex]; });
    std::vector<int> next = starts;
    targets.resize(edges.size());
    for (const auto& [from, to] : edges) targets[next[numbers[from]]++] = numbers[to];
  }

  std::vector<int> levels() const {
    std::vector<int> found(starts.size() - 1, -1);
    std::vector<int> queue{source};
    found[source] = 0;
    for (std::size_t place = 0; place < queue.size(); ++place) {
      const int vertex = queue[place];
      for (int edge = starts[vertex]; edge < starts[vertex + 1]; ++edge) {
        if (found[targets[edge]] >= 0) continue;
        found[targets[edge]] = found[vertex] + 1;
        queue.push_back(targets[edge]);
      }
    }
    return found;
  }
};

auto graph(int vertices, int edges, Argument<const int*> starts, Argument<const int*> targets) {
  return members<Graph>(member(&Graph::vertices, vertices), member(&Graph::edges, edges),
                        member(&Graph::edge_starts, std::move(starts).describing_layout()),
                        member(&Graph::targets, std::move(targets)));
}

/// A frontier takes under 12 bytes for each edge. Looking at a byte of each vertex at each level
/// takes 80, and at an int 300.
Budget only_the_frontier(int edges) {
  return for_each_of(edges,
                     at_most(48, {.title = "every level looks at the whole graph",
                                  .unit = "bytes loaded for each edge",
                                  .advice = "Keep a list of the vertices that the last level "
                                            "reached, with each in it once, and start from those.",
                                  .count = &Counters::global_load_bytes}));
}

}  // namespace

TEST_CASE("bfs_levels") {
  for_each_case(graphs(), [](Case& test) {
    const Search search(test);
    const std::vector<int> levels = search.levels();
    test.call<decltype(bfs_levels)>(
        graph(test.shape.count(), search.starts.back(), input("edge_starts", search.starts),
              input("targets", search.targets)),
        search.source, output("levels", levels));
    test.expect_returned(std::ranges::max(levels) + 1);
    test.require({own_kernels(), only_the_frontier(search.starts.back()),
                  spread_over_threads(2048, parts::any_share),
                  even_shares(2048,
                              "The whole level waits for the thread that has a hub. Let the "
                              "lanes of a warp share a vertex's edges.")});
  });
  largest_case(sized("vertices", most_vertices, "bare", "with no edge"), [](Case& test) {
    test.call<decltype(bfs_levels)>(
        graph(most_vertices, 0, vast_input<int>("edge_starts", most_vertices + 1),
              input("targets", std::vector<int>())),
        most_vertices - 1, vast_output<int>("levels", most_vertices));
    test.expect_returned(1);
  });
}
