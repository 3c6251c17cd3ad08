#include "hopper_cases.hpp"
#include "task.hpp"

using namespace harness;
using hopper::product;

TEST_CASE("matmul_wgmma") {
  const Shapes own = {product(256, 256, 128, "whole tiles").measured(),
                      product(longest_side, 8, 8).large(), product(3, longest_side, 8).large()};
  for_each_case(hopper::product_shapes() + own, [](Case& test) {
    half_matmuls::describe<decltype(matmul_wgmma)>(test);
    test.require(hopper::wgmma_on_copied_tiles(test.shape));
    test.require(hopper::reuse_of_tiles(
        test.shape, 0.04,
        "Give each block 128 x 128 cells of c, so that two warpgroups share each tile of b."));
  });
  half_matmuls::largest<decltype(matmul_wgmma)>();
}
