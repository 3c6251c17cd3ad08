#include "harness/cases.hpp"
#include "task.hpp"

using namespace harness;

namespace {

Shape grid(int blocks, int threads) {
  return matrix(blocks, threads)
      .labelled("<<<" + std::to_string(blocks) + ", " + std::to_string(threads) + ">>>");
}

std::vector<std::string> greetings(int blocks, int threads) {
  std::vector<std::string> lines;
  for (int block = 0; block < blocks; ++block) {
    for (int thread = 0; thread < threads; ++thread) {
      lines.push_back("Hello from thread " + std::to_string(thread) + " of block " +
                      std::to_string(block) + ": global index " + std::to_string(lines.size()));
    }
  }
  return lines;
}

}  // namespace

TEST_CASE("hello_threads") {
  const Shapes grids = {grid(1, 1),
                        grid(1, 4),
                        grid(3, 2),
                        grid(2, 3),
                        grid(9, 1),
                        grid(2, 33),
                        grid(5, 64).measured(),
                        grid(2, 1024),
                        grid(1025, 1)};
  for_each_case(grids, [](Case& test) {
    const int blocks = test.shape.rows;
    const int threads = test.shape.cols;
    test.call<decltype(hello_threads)>(blocks, threads);
    test.expect_printed(greetings(blocks, threads));
    test.require(prints_per_thread_at_most(1));
  });
  largest_case(grid(longest_vector / 1024, 1024), [](Case& test) {
    test.call<decltype(hello_threads)>(test.shape.rows, test.shape.cols);
  });
}
