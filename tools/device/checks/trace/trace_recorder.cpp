// Records which lane touches which cell, for `workbook trace`. Room is shared out so that a long
// loop or a large grid still leaves some for other warps, the last block and later launches.
#include <fmt/format.h>

#include <algorithm>

#include "checks/checks.hpp"
#include "checks/counters/memory_model.hpp"
#include "checks/trace/recording.hpp"
#include "engine/program.hpp"

namespace sim {
namespace {

constexpr unsigned most_traced_launches = 200;
constexpr unsigned most_traced_blocks = 512;
constexpr unsigned most_traced_barriers = 1000;
constexpr std::size_t trace_bytes_per_block = Recording::capacity / 6;
/// The rest is kept for the blocks that were asked for.
constexpr std::size_t common_trace_bytes = Recording::capacity * 2 / 3;

struct BlockRoom {
  unsigned barriers = 0;
  /// For each warp, the bytes that it may still use. Empty if the block is not recorded.
  std::vector<std::int64_t> left;
  std::vector<bool> is_cut;
};

class TraceRecorder : public Observer {
 public:
  TraceRecorder(CheckContext context, const char* file, const char* wanted_blocks)
      : context_(context),
        recording_(context, file),
        wanted_blocks_(fmt::format(" {} ", wanted_blocks != nullptr ? wanted_blocks : "")) {}

  void on_scope_begin() override { ++scopes_; }

  void on_launch_begin(const Grid& grid) override {
    if (!is_on()) return;
    if (++launches_ > most_traced_launches) return recording_.give_up();
    recording_.add_launch(grid);
    blocks_ = 0;
    launch_limit_ = (recording_.size() + common_trace_bytes) / 2;
  }

  void on_launch_end(const Grid& /*grid*/) override { recording_.flush(); }

  void on_block_begin(Block& block) override {
    BlockRoom& room = block.attached<BlockRoom>() = {};
    if (!is_on() || !has_room_for(block)) return;
    ++blocks_;
    room.left.assign(block.warps.size(), trace_bytes_per_block / block.warps.size());
    room.is_cut.assign(block.warps.size(), false);
    recording_.add_block(named_block_ = block.index);
  }

  void on_barrier(Block& block) override { add_barrier(block, block.first_path().site()); }
  void on_cluster_barrier(Cluster& cluster) override {
    for (Block& block : cluster.blocks) {
      if (!block.has_ended) add_barrier(block, cluster.last_arrival);
    }
  }

  void on_access(const Access& access) override {
    if (access.region.space == Space::local || access.instruction.carrier == Carrier::wait ||
        !follows(access.warp))
      return;
    TracedPart part = part_of(access.warp, access.instruction, access.lanes);
    part.continues = part.continues || !access.starts_request;
    refused_ = {};
    if (access.region.space == Space::shared) return add_shared(access, part);
    if (access.region.space == Space::global && access.kind() != AccessKind::atomic) {
      const GlobalCost cost = global_cost(access.offsets.each(), access.lanes, access.bytes());
      part.cost = cost.sectors;
      part.detail = cost.bytes;
    }
    part.array = recording_.number_of(access.allocation());
    for (const unsigned lane : EachLane{access.lanes})
      part.offsets[lane] = static_cast<std::int64_t>(access.offsets[lane]);
    add(access.warp, part);
  }

  void on_bad_access(const BadAccess& access) override {
    if (!follows(access.warp)) return;
    TracedPart part = part_of(access.warp, access.instruction, access.lanes);
    part.is_refused = true;
    refused_ = {&access.warp, &access.instruction, context_.device.instructions, access.lanes};
    if (access.label == nullptr) return add(access.warp, part);

    // Only the first lane's address is told. The others lie as far from it as their registers do.
    const LaneValues& bases = access.warp.source(access.instruction, 0);
    std::array<int, warp_size> arrays{};
    for (const unsigned lane : EachLane{access.lanes}) {
      auto distance = static_cast<std::int64_t>(bases[lane] - bases[first_lane(access.lanes)]);
      if (access.space == Space::shared) distance = static_cast<std::int32_t>(distance);
      if (access.allocation == nullptr) {
        arrays[lane] = refused_variable(access);
        part.offsets[lane] = access.offset + distance;
      } else if (const Allocation* near = context_.device.memory.near(access.address + distance)) {
        arrays[lane] = recording_.number_of(*near);
        part.offsets[lane] = static_cast<std::int64_t>(access.address + distance - near->address);
      } else {
        arrays[lane] = no_traced_array;
      }
    }
    add_by_array(access.warp, part, arrays);
  }

  void on_printf(Warp& warp, unsigned lane, Site site, std::size_t /*bytes*/) override {
    if (!follows(warp)) return;
    add(warp,
        {.action = TracedAction::print, .warp = warp.index, .site = site, .lanes = lane_bit(lane)});
  }

  void on_collective(Warp& warp, const Party& party) override {
    const Path& path = party.paths.front();
    if (!path.instruction().exchanges_data || !follows(warp)) return;
    add(warp, {.action = TracedAction::shuffle,
               .warp = warp.index,
               .site = path.site(),
               .lanes = party.lanes});
  }

 private:
  /// The lanes that the engine refuses are told just before the rest of their request.
  struct Refused {
    const Warp* warp = nullptr;
    const Instruction* instruction = nullptr;
    std::uint64_t time = 0;
    Lanes lanes = 0;
  };

  /// A harness may call the code under test again, to tell a leak from a cache.
  [[nodiscard]] bool is_on() const { return scopes_ <= 1 && recording_.is_open(); }

  [[nodiscard]] bool has_room_for(const Block& block) const {
    const Dim3& at = block.position;
    if (wanted_blocks_.find(fmt::format(" {},{},{} ", at[0], at[1], at[2])) != std::string::npos)
      return true;
    const bool is_last = block.index + 1 == volume(block.warps.front().grid->blocks);
    if (block.index == 0 || is_last) return recording_.size() < common_trace_bytes;
    return blocks_ < most_traced_blocks && recording_.size() < launch_limit_;
  }

  bool follows(const Warp& warp) {
    const auto& room = warp.block->attached<BlockRoom>();
    if (room.left.empty() || room.is_cut[warp.index] || !recording_.is_open()) return false;
    turn_to(*warp.block);
    if (room.left[warp.index] <= 0) cut(warp);
    return !room.is_cut[warp.index];
  }

  void add_barrier(Block& block, Site site) {
    auto& room = block.attached<BlockRoom>();
    if (room.left.empty() || room.barriers > most_traced_barriers) return;
    turn_to(block);
    if (++room.barriers > most_traced_barriers) {
      for (const Warp& warp : block.warps) cut(warp);
      return;
    }
    recording_.add_barrier(site);
  }

  void turn_to(const Block& block) {
    if (block.index != named_block_) recording_.add_block(named_block_ = block.index);
  }

  void cut(const Warp& warp) {
    warp.block->attached<BlockRoom>().is_cut[warp.index] = true;
    recording_.add_cut(warp.index);
  }

  [[nodiscard]] TracedPart part_of(const Warp& warp, const Instruction& instruction,
                                   Lanes lanes) const {
    return {.action = static_cast<TracedAction>(instruction.access),
            .warp = warp.index,
            .site = warp.frame->blame(instruction),
            .bytes = instruction.access_bytes,
            .continues = refused_.warp == &warp && refused_.instruction == &instruction &&
                         refused_.time == context_.device.instructions &&
                         (refused_.lanes & lanes) == 0,
            .lanes = lanes};
  }

  int refused_variable(const BadAccess& access) {
    const Grid& grid = *access.warp.grid;
    std::uint64_t start = 0;
    for (const Array& array : grid.shared_arrays) {
      if (&array.label == access.label) start = array.offset;
    }
    return recording_.number_of(grid, *access.label, access.space, start, access.array_bytes);
  }

  void add_shared(const Access& access, TracedPart part) {
    if (access.kind() != AccessKind::atomic) {
      const SharedCost cost = shared_cost(access.offsets.each(), access.lanes, access.bytes());
      part.cost = cost.wavefronts;
      part.detail = cost.conflicts;
    }
    const Grid& grid = *access.warp.grid;
    std::array<int, warp_size> arrays{};
    for (const Array& array : grid.shared_arrays) {
      int number = no_traced_array;
      for (const unsigned lane : EachLane{access.lanes}) {
        if (access.offsets[lane] - array.offset >= array.bytes) continue;
        if (number == no_traced_array) {
          ArrayLabel label = array.label;
          if (access.is_remote()) label.name += fmt::format(" of rank {}", access.owner().rank);
          number = recording_.number_of(grid, label, Space::shared, array.offset, array.bytes);
        }
        arrays[lane] = number;
        part.offsets[lane] = static_cast<std::int64_t>(access.offsets[lane] - array.offset);
      }
    }
    add_by_array(access.warp, part, arrays);
  }

  /// Splits a part by each lane's array. The first piece bears the cost.
  void add_by_array(const Warp& warp, TracedPart part, const std::array<int, warp_size>& arrays) {
    for (Lanes left = part.lanes; left != 0; left &= ~part.lanes) {
      part.array = arrays[first_lane(left)];
      part.lanes = 0;
      for (const unsigned lane : EachLane{left}) {
        if (arrays[lane] == part.array) part.lanes |= lane_bit(lane);
      }
      add(warp, part);
      part.continues = true;
      part.cost = part.detail = 0;
    }
  }

  void add(const Warp& warp, const TracedPart& part) {
    const std::size_t before = recording_.size();
    recording_.add_part(part);
    warp.block->attached<BlockRoom>().left[warp.index] -=
        static_cast<std::int64_t>(recording_.size() - before);
  }

  CheckContext context_;
  Recording recording_;
  std::string wanted_blocks_;
  unsigned scopes_ = 0;
  unsigned launches_ = 0;
  unsigned blocks_ = 0;
  std::size_t launch_limit_ = 0;
  std::uint64_t named_block_ = 0;
  Refused refused_;
};

}  // namespace

Check make_trace_recorder(CheckContext context, const char* file, const char* wanted_blocks) {
  return make_subscribed<TraceRecorder>(context, file, wanted_blocks);
}

}  // namespace sim
