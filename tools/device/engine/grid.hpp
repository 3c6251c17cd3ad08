/// @file
/// A kernel as it runs: the grid, its resident blocks, their warps, and the paths of each warp.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "engine/frame.hpp"
#include "engine/timeline.hpp"

namespace sim {

struct Block;
struct Device;
struct Grid;
struct Kernel;

using Dim3 = std::array<std::uint32_t, 3>;

constexpr std::uint64_t volume(const Dim3& size) {
  return std::uint64_t{size[0]} * size[1] * size[2];
}
constexpr Dim3 position_in(const Dim3& size, std::uint64_t index) {
  return {static_cast<std::uint32_t>(index % size[0]),
          static_cast<std::uint32_t>(index / size[0] % size[1]),
          static_cast<std::uint32_t>(index / size[0] / size[1])};
}

/// Lanes of a warp that are at the same instruction of the same frame.
struct Path {
  enum class State : std::uint8_t { ready, yielded, at_barrier, at_collective };

  Frame* frame = nullptr;
  std::uint32_t position = 0;
  Lanes lanes = 0;
  State state = State::ready;

  [[nodiscard]] const Instruction& instruction() const { return frame->function->code[position]; }
  [[nodiscard]] Site site() const { return frame->blame(instruction()); }
};

/// The lanes that carry out one `*_sync` operation together, perhaps from different places.
struct Party {
  std::vector<Path> paths;
  Lanes lanes = 0;
  Lanes named = 0;  ///< Their mask, which may also name lanes that have exited.
};

struct Warp : Attachments {
  Grid* grid = nullptr;
  Block* block = nullptr;
  unsigned index = 0;
  Lanes live = 0;
  Lanes at_collective = 0;
  std::vector<Path> paths;
  std::array<Lanes, warp_size> sync_masks{};  ///< Of the lanes in `at_collective`.

  Frame* frame = nullptr;  ///< Of the running path.

  // A loop that keeps reading flags and changes nothing is waiting for someone else.
  bool polled = false;
  bool polled_global_memory = false;
  bool changed_memory = false;
  unsigned idle_loops = 0;

  [[nodiscard]] unsigned thread(unsigned lane) const { return index * warp_size + lane; }
  [[nodiscard]] const LaneValues& source(const Instruction& instruction, unsigned which) const {
    return frame->read(instruction.sources[which].slot);
  }
  [[nodiscard]] LaneValues& result(const Instruction& instruction, unsigned which = 0) const {
    return frame->registers[instruction.results[which]];
  }
};

struct Block : Attachments {
  std::uint64_t index = 0;
  Dim3 position{};
  std::vector<Warp> warps;
  std::vector<std::uint8_t> shared_storage;
  Region shared;
  /// It lets the next block run before its first `atomicCAS` or `atomicExch`.
  bool gives_way = false;

  /// Where its first live threads are: during `Observer::on_barrier`, at the barrier.
  [[nodiscard]] const Path& first_path() const {
    return std::ranges::find_if(warps, &Warp::live)->paths.front();
  }
};

struct Grid {
  Device* device = nullptr;
  const Kernel* kernel = nullptr;
  Dim3 blocks{1, 1, 1};
  Dim3 threads{1, 1, 1};
  std::uint64_t dynamic_shared_bytes = 0;
  std::uint64_t grid_workspace = 0;  ///< For `grid.sync()`; 0 unless the launch is cooperative.
  Operation operation;

  std::vector<Array> shared_arrays;                         ///< By their number in the program.
  std::vector<std::array<LaneValues, 3>> thread_positions;  ///< By warp, then by axis.
  FramePool frames;
};

}  // namespace sim
