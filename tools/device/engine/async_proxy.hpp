/// @file
/// What observers are told of bulk copies and warpgroup products. PTX calls the way in which those
/// reach shared memory the async proxy: they go on by themselves after their instruction.
///
/// Here their data moves at once. The global side of a copy is told as ordinary accesses of its
/// thread, of up to 128 bytes each, with `Carrier::bulk_copy`.
#pragma once

#include <span>
#include <vector>

#include "engine/observer.hpp"

namespace sim {

/// Both work on aligned chunks of shared memory of this size.
constexpr unsigned chunk_bytes = 16;
constexpr unsigned warps_per_warpgroup = 4;

/// Where a chunk goes in a tile that is swizzled over rows of `width` bytes; 16 for no swizzle.
constexpr std::uint32_t swizzled(std::uint32_t address, unsigned width, unsigned first_line = 0) {
  return address ^ (((address >> 7) - first_line) * chunk_bytes & (width - chunk_bytes));
}

/// The side of a bulk copy that is in shared memory.
struct BulkCopy {
  Warp& warp;
  unsigned lane;
  Site site;
  SharedMemory& shared;
  std::span<const std::uint32_t> chunks;  ///< Their offsets.
  bool is_load;                           ///< It writes them.
  BarrierPhase phase;                     ///< That the bytes of a load count towards.
  /// For a load from its own block's shared memory, the chunks that it reads there.
  std::span<const std::uint32_t> source_chunks = {};
};

/// At most one chunk of a bulk copy. Told only if `Device::tracks_unset` is set.
struct BulkBytes {
  Warp& warp;
  unsigned lane;
  const Instruction& instruction;
  Region& to;
  std::uint64_t to_offset;
  Region* from;  ///< Null for cells outside a tensor.
  std::uint64_t from_offset;
  unsigned bytes;
};

enum class AsyncStep : std::uint8_t {
  proxy_fence,
  commit_stores,
  await_stores,
  product_fence,
  commit_products,
  await_products
};

/// A factor in shared memory. A line is a row of the left factor, or a column of the right one.
struct SharedFactor {
  /// Their offsets. They go line by line, or if `is_transposed`, through all steps of eight lines
  /// before the next eight.
  std::span<const std::uint32_t> chunks;
  bool is_transposed = false;
  unsigned cell_bytes = 0;
  unsigned depth = 0;

  [[nodiscard]] unsigned line_of(unsigned chunk, unsigned cell) const {
    return is_transposed ? chunk / depth * 8 + cell : chunk / 2;
  }
  [[nodiscard]] unsigned step_of(unsigned chunk, unsigned cell) const {
    return is_transposed ? chunk % depth : chunk % 2 * depth / 2 + cell;
  }
};

/// One warp's 16 rows of a `wgmma`. The four are told in their order, when the last has come to it.
struct WarpgroupProduct {
  Warp& warp;
  const Party& party;
  const MatrixOperation& operation;
  SharedFactor a;  ///< Empty if it is in registers.
  SharedFactor b;
  bool accumulates;
  bool overlaps_loads;  ///< The block has started a bulk load that nobody has waited for yet.

  [[nodiscard]] Site site() const { return party.paths.front().site(); }
};

/// What an `mbarrier` holds.
struct BarrierContent {
  BarrierPhase phase;
  std::uint32_t arrivals = 0;  ///< That a phase needs.
  std::uint32_t pending = 0;
  std::uint64_t expected_bytes = 0;
  std::uint64_t copied_bytes = 0;
  Site expected_at = no_site;
  Site copied_at = no_site;
};

/// A use of these instructions, or of an `mbarrier`, with which a GPU faults or hangs. It stops the
/// kernel.
struct AsyncMisuse {
  enum class Problem : std::uint8_t {
    shared_misaligned,  ///< `value` past a multiple of `limit`.
    global_misaligned,  ///< The same.
    size_misaligned,    ///< The size is `value`.
    corner_misaligned,  ///< The first coordinate is `value` bytes.
    corner_negative,
    wrong_space,
    barrier_elsewhere,
    tile_outside,  ///< It reaches byte `value` of `array`, which may be null.
    no_tensor_map,
    tensor_map_misplaced,
    wrong_rank,     ///< The copy has `value` coordinates, and the map `limit`.
    no_such_block,  ///< The mask of a multicast is `value`, in a cluster of `limit`.
    bytes_differ,
    too_many_arrivals,
    endless_wait,
    warps_missing,  ///< `value` is the first of them.
    warps_differ
  };

  Problem problem;
  const Warp* warp;
  unsigned lane;
  Site site;
  std::uint64_t value = 0;
  std::uint64_t limit = 0;
  const Array* array = nullptr;
  BarrierContent barrier = {};
  const AsyncMisuse* other = nullptr;  ///< Another wait that cannot end, or the warp that differs.
};

}  // namespace sim
