/// @file
/// What the model knows of a card's speed. `tests/profile/calibrate/` measures each constant with a
/// small benchmark of its own, and prints them in this order.
#pragma once

#include <string_view>

namespace sim::timing {

/// Times are in cycles. Those of the L2 cache and of DRAM are what one multiprocessor sees while
/// all are equally busy.
struct Rates {
  double megahertz;
  double launch;          ///< From one empty kernel to the next.
  double block_interval;  ///< Between blocks that one multiprocessor is given.
  double block_turnover;  ///< From the end of a block to the start of the one in its place,
  double warp_turnover;   ///< and more for each of its warps.

  // Between two instructions in one scheduler's pipe.
  double fp32_interval;
  double integer_interval;
  double multiply_interval;
  double fp64_interval;
  double fp16_interval;
  double special_interval;
  double tensor_interval;  ///< For 16 x 8 x 16 halves.

  double special_latency;
  double warpgroup_interval;  ///< For each column of a `wgmma`.
  double warpgroup_latency;   ///< Beyond that, from its fence to the end of the wait for it.
  double
      bulk_latency;  ///< From the start of a bulk copy out of the L2 cache to the end of the wait.
  double shuffle_latency;
  double shared_latency;
  double conflict_latency;  ///< For each further pass over the banks.
  double retry_latency;     ///< Of a shared atomic that is a loop of compare-and-swap.
  double retry_interval;
  double constant_latency;
  double constant_interval;  ///< For each different address.
  double barrier_latency;
  double barrier_interval;  ///< For each warp that arrives.
  double taken_branch;      ///< From its issue to that of its target.
  double fence_latency;
  double handover;  ///< From one block seeing a flag to the next seeing the one that it raises.

  double l1_latency;
  double l1_line_interval;  ///< For each line of a request.
  double link_read_sector;  ///< Between a multiprocessor and the L2 cache.
  double link_write_sector;

  double l2_latency;
  double l2_read_request;  ///< The least for a line, however few sectors are wanted.
  double l2_read_sector;
  double l2_write_request;
  double l2_write_sector;
  double l2_atomic_request;
  double l2_atomic_sector;
  double hot_sector;    ///< Between any atomics on the same 512 bytes, from the whole card.
  double hot_float;     ///< Between additions of floats on one sector.
  double l2_megabytes;  ///< That it can hold of data which all multiprocessors read.

  double dram_latency;
  double dram_spread;  ///< Of that, from the first decile to the ninth.
  double dram_read_line;
  double dram_read_half_line;
  double dram_write_line;
  double dram_copy_line;      ///< Read and written in turn, which is slower than the sum.
  double dram_partial_write;  ///< Of a part of a sector, which must be read first.
  double read_queueing;       ///< The wait that is added when DRAM is half busy with reads,
  double mixed_queueing;      ///< and with reads and writes.

  // In GB/s.
  double pinned_copies;
  double pageable_copies;
};

/// Null for a card that was not measured.
const Rates* rates_of(std::string_view card);

}  // namespace sim::timing
