#include <string>

#include "harness/cases.hpp"
#include "task.hpp"

using namespace harness;

namespace {

/// The case `NxSTEPS`.
Shape ring(int n, int steps) {
  return matrix(n, steps).labelled("n = " + std::to_string(n) +
                                   ", steps = " + std::to_string(steps));
}

std::vector<unsigned> advanced(std::vector<unsigned> cells, int steps) {
  const std::size_t n = cells.size();
  std::vector<unsigned> next(n);
  for (int step = 0; step < steps; ++step) {
    for (std::size_t cell = 0; cell < n; ++cell) {
      next[cell] = cells[(cell + n - 1) % n] ^ (cells[cell] | cells[(cell + 1) % n]);
    }
    cells.swap(next);
  }
  return cells;
}

}  // namespace

TEST_CASE("captured_graph") {
  Shapes shapes{ring(1, 1),
                ring(2, 3),
                ring(256, 4),
                ring(257, 5),
                ring(1031, 500).measured(),
                ring(1031, 1001).measured(),
                ring(large_length().count(), 2).large(),
                ring(37, 20'011).large(),
                ring(100'003, 301).gpu_only()};
  // Both sides of common lengths of a graph. On this ring no pattern repeats so soon.
  for (const int steps : {1, 2, 3, 7, 8, 9, 10, 11, 16, 20, 21, 33, 100, 129}) {
    shapes.push_back(ring(37, steps));
  }
  for_each_case(shapes, [](Case& test) {
    const int n = test.shape.rows;
    const int steps = test.shape.cols;
    std::vector<unsigned> cells(n);
    for (unsigned& cell : cells) cell = static_cast<unsigned>(test.random.next());
    test.call<decltype(captured_graph)>(in_place("cells", cells, advanced(cells, steps)), n, steps);
    test.require(parallel_work());
    test.require(work_in_graphs(0.75));
    // A graph of 100 steps runs 5 times. A graph of the whole loop, or one for each step, runs
    // once.
    test.require(graph_nodes_reused(3));
  });
  largest_case(ring(longest_vector, 1), [](Case& test) {
    test.call<decltype(captured_graph)>(vast_in_place<unsigned>("cells", test.shape.rows),
                                        test.shape.rows, test.shape.cols);
  });
}
