#include "harness/api/budget_parts.hpp"
#include "hopper_cases.hpp"
#include "task.hpp"

using namespace harness;
using hopper::product;
using sim::Counters;

namespace {

std::vector<Budget> producer_runs_ahead() {
  return {at_least(0.9, {.title = "the warps are not specialised",
                         .unit = "of TMA's loads are started by warps that never multiply",
                         .advice = "Add a warp to the block, and let one of its threads start "
                                   "all the loads.",
                         .count = &Counters::producer_load_bytes,
                         .per = &Counters::bulk_load_bytes}),
          at_least(0.4, {.title = "loads and products take turns",
                         .unit = "of the multiply-adds start while a later tile is on its way",
                         .advice = "Give the ring several stages, so that the producer can fill "
                                   "some while the consumers read another.",
                         .count = &Counters::overlapped_multiply_adds,
                         .per = &Counters::warpgroup_multiply_adds})};
}

Budget stores_whole_sectors() {
  return at_most(1.5, {.title = "stores of half a sector",
                       .unit = "bytes moved for each byte that is stored",
                       .advice = "The four lanes of a row hold only 16 neighbouring bytes. Collect "
                                 "a box of c in shared memory, and send it with tma_store.",
                       .count = parts::stored_sector_bytes,
                       .per = &Counters::global_store_bytes});
}

}  // namespace

TEST_CASE("matmul_hopper") {
  const Shapes own = {product(256, 256, 512, "whole tiles").measured(),
                      product(5130, 8, 8, "more tiles than multiprocessors"),
                      product(longest_side, 8, 8).large(), product(3, longest_side, 8).large()};
  for_each_case(hopper::product_shapes() + own, [](Case& test) {
    half_matmuls::describe<decltype(matmul_hopper)>(test);
    test.require(hopper::wgmma_on_copied_tiles(test.shape));
    test.require(producer_runs_ahead());
    test.require({hopper::reuse_of_tiles(test.shape, 0.027,
                                         "Give each block 128 x 256 cells of c, with 128 sums in "
                                         "each consumer thread."),
                  stores_whole_sectors(),
                  hopper::no_bank_conflicts("Store c with CU_TENSOR_MAP_SWIZZLE_128B, and put "
                                            "each chunk of a row at chunk ^ (row % 8).")});
  });
  half_matmuls::largest<decltype(matmul_hopper)>();
}
