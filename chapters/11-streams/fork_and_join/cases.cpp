#include <cstdlib>

#include "harness/cases.hpp"
#include "task.hpp"

using namespace harness;

namespace {

struct Stages {
  std::vector<int> levels;
  std::vector<int> across;
  std::vector<int> down;
  std::vector<int> edges;
};

Stages find_edges(const std::vector<int>& image, int rows, int cols) {
  const std::vector<int> zeros(image.size());
  Stages stages{image, zeros, zeros, zeros};
  for (int& level : stages.levels) level /= 16;
  for (int row = 0; row < rows; ++row) {
    for (int col = 0; col < cols; ++col) {
      const int cell = row * cols + col;
      if (col + 1 < cols) stages.across[cell] = stages.levels[cell + 1] - stages.levels[cell];
      if (row + 1 < rows) stages.down[cell] = stages.levels[cell + cols] - stages.levels[cell];
      stages.edges[cell] = std::abs(stages.across[cell]) + std::abs(stages.down[cell]);
    }
  }
  return stages;
}

}  // namespace

TEST_CASE("fork_and_join") {
  const Shapes shapes{matrix(1, 1, "a single cell"),
                      matrix(2, 3),
                      matrix(3, 2),
                      matrix(16, 16, "one block of 256"),
                      matrix(1, 257, "a single row"),
                      matrix(257, 1, "a single column"),
                      matrix(33, 65),
                      matrix(131, 167, "primes").measured(),
                      matrix(515, longest_side, "the widest allowed").large(),
                      matrix(longest_side, 515, "the tallest allowed").large()};
  for_each_case(shapes, [](Case& test) {
    const int rows = test.shape.rows;
    const int cols = test.shape.cols;
    const std::vector<int> image = test.random.ints(test.shape.count(), 0, 255);
    const Stages stages = find_edges(image, rows, cols);
    test.call<decltype(fork_and_join)>(input("image", image).as_matrix(cols),
                                       output("levels", stages.levels).as_matrix(cols),
                                       output("across", stages.across).as_matrix(cols),
                                       output("down", stages.down).as_matrix(cols),
                                       output("edges", stages.edges).as_matrix(cols), rows, cols);
    test.require(parallel_work());
    // The two middle stages are a little over half of the work. Kernels in single file give 0.
    test.require(kernels_overlap(0.25));
    test.require(no_host_wait_between_kernels());
  });
  largest_case(matrix(longest_side, longest_side), [](Case& test) {
    const int cells = test.shape.count();
    test.call<decltype(fork_and_join)>(
        vast_input<int>("image", cells), vast_output<int>("levels", cells),
        vast_output<int>("across", cells), vast_output<int>("down", cells),
        vast_output<int>("edges", cells), test.shape.rows, test.shape.cols);
  });
}
