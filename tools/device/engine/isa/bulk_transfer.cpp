#include "engine/isa/bulk_transfer.hpp"

#include <cstring>

#include "engine/addresses.hpp"
#include "engine/clusters.hpp"
#include "engine/device.hpp"
#include "engine/isa/bulk_boxes.hpp"
#include "engine/isa/mbarriers.hpp"
#include "engine/isa/stalls.hpp"
#include "engine/placement.hpp"

namespace sim::bulk {
namespace {

constexpr unsigned tile_alignment = 128;
/// So that a loop of copies spends a budget of instructions about as fast as any other.
constexpr unsigned bytes_per_instruction = 256;

/// The copy of one thread.
class Copy {
 public:
  Copy(Warp& warp, const Instruction& instruction, unsigned lane)
      : warp_(warp),
        instruction_(instruction),
        lane_(lane),
        site_(warp.frame->blame(instruction)),
        pieces_(&warp.frame->function->pieces[instruction.target]) {}

  void run() {
    if (has_map()) {
      read_map();
      box_ = box_at(map_, corner(), instruction_.access != AccessKind::load);
    } else {
      measure_plain_copy();
    }
    for (const Box::Run& run : box_.runs) demand_global(run);
    chunks_ = chunks_at(operand(shared_address));
    bytes_.resize(box_.bytes());
    warp_.core->instructions += box_.bytes() / bytes_per_instruction;
    if (instruction_.access == AccessKind::load) return load();
    store();
  }

 private:
  using Problem = AsyncMisuse::Problem;

  [[nodiscard]] bool has_map() const { return instruction_.mode != 0; }
  [[nodiscard]] std::uint64_t operand(Operand which) const {
    return warp_.source(instruction_, which)[lane_] & low_bits(instruction_.sources[which].bits);
  }
  void set(Source source, std::uint64_t value) const {
    warp_.frame->registers[source.slot][lane_] = value;
  }
  void demand(bool holds, Problem problem, std::uint64_t value = 0, std::uint64_t limit = 0,
              const Array* array = nullptr) const {
    if (!holds) stop_for({problem, &warp_, lane_, site_, value, limit, array});
  }
  void demand_global(const Box::Run& run) const {
    for (const std::uint64_t address : {run.address, run.address + run.bytes})
      demand(!addresses::is_shared(address) && !addresses::is_local(address), Problem::wrong_space);
  }

  void demand_own(std::uint32_t address) const {
    demand(rank_of_address(warp_, address) == warp_.block->rank, Problem::wrong_space);
  }

  void measure_plain_copy() {
    const std::uint64_t address = operand(global_address_or_map);
    box_.row_bytes = operand(size);
    demand(box_.row_bytes % chunk_bytes == 0, Problem::size_misaligned, box_.row_bytes);
    if (instruction_.space == Space::shared) {
      demand_own(address);
      source_chunks_ = chunks_at(address);
      return;
    }
    box_.runs.push_back({address, 0, box_.row_bytes});
    demand(address % chunk_bytes == 0, Problem::global_misaligned, address % chunk_bytes,
           chunk_bytes);
  }

  void read_map() {
    const std::uint64_t address = operand(global_address_or_map);
    const std::span bytes = bytes_from(warp_, lane_, address);
    Allocation* holder = warp_.grid->device->memory.near(address);
    demand(holder != nullptr && bytes.size() >= sizeof map_ && address % TensorMap::alignment == 0,
           Problem::tensor_map_misplaced);
    // A scout's log has no entry for this read.
    if (holder->space == Space::global && holder->is_written_in(warp_.grid->serial))
      warp_.core->leave_to_device();
    std::memcpy(&map_, bytes.data(), sizeof map_);
    demand(is_sound(map_), Problem::no_tensor_map);
    demand(map_.rank == instruction_.mode, Problem::wrong_rank, instruction_.mode, map_.rank);
  }

  [[nodiscard]] std::array<std::int32_t, TensorMap::most_axes> corner() const {
    std::array<std::int32_t, TensorMap::most_axes> at{};
    for (unsigned axis = 0; axis < map_.rank; ++axis) {
      at[axis] = static_cast<std::int32_t>(warp_.source(pieces_[coordinates], axis).low[lane_]);
      demand(at[axis] >= 0 || instruction_.access == AccessKind::load, Problem::corner_negative);
    }
    const std::int64_t first_byte = std::int64_t{at[0]} * bytes_of(map_.type);
    demand(first_byte % chunk_bytes == 0, Problem::corner_misaligned, first_byte);
    return at;
  }

  /// Where each 16 bytes of the box are in shared memory.
  [[nodiscard]] std::vector<std::uint32_t> chunks_at(std::uint32_t address) const {
    const std::vector<Array>& arrays = warp_.grid->shared_arrays;
    const std::uint32_t number = addresses::shared_variable(address);
    demand(rank_of_address(warp_, address) < warp_.block->cluster->blocks.size(),
           Problem::wrong_space);
    const Array& array = arrays[number % arrays.size()];
    const std::uint64_t start = address - addresses::shared_address(number) - array.skew;
    const unsigned alignment = has_map() ? tile_alignment : chunk_bytes;
    demand(address % alignment == 0, Problem::shared_misaligned, address % alignment, alignment);
    const auto demand_room = [&](std::uint64_t bytes) {
      demand(start <= array.bytes && bytes <= array.bytes - start, Problem::tile_outside, start,
             bytes, &array);
    };
    demand_room(std::uint64_t{box_.rows - 1} * box_.pitch() + box_.row_bytes);

    std::vector<std::uint32_t> chunks;
    chunks.reserve(box_.bytes() / chunk_bytes);
    std::uint32_t farthest = 0;
    for (std::uint32_t row = 0; row < box_.rows; ++row) {
      for (std::uint32_t at = 0; at < box_.row_bytes; at += chunk_bytes) {
        const std::uint32_t distance =
            swizzled(address + row * box_.pitch() + at, box_.swizzle_width) - address;
        farthest = std::max(farthest, distance + chunk_bytes);
        chunks.push_back(array.offset + start + distance);
      }
    }
    demand_room(farthest);
    return chunks;
  }

  void read_own_chunks(std::span<const std::uint32_t> chunks) {
    for (std::size_t chunk = 0; chunk < chunks.size(); ++chunk)
      std::memcpy(&bytes_[chunk * chunk_bytes], warp_.block->shared.data + chunks[chunk],
                  chunk_bytes);
  }

  void load() {
    read_own_chunks(source_chunks_);
    fill_box(map_, bytes_);
    for (const Box::Run& run : box_.runs) {
      move_in_pieces(run);
      convert_cells(map_, std::span(bytes_).subspan(run.start, run.bytes));
    }
    const std::size_t cluster_size = warp_.block->cluster->blocks.size();
    // What the copy has read may be overwritten by whoever sees it land.
    warp_.core->tell<&Observer::on_fence>(
        warp_, Fence{.is_device_wide = cluster_size > 1, .acquires = false});

    if (instruction_.source_count <= multicast_mask) {
      const unsigned rank = rank_of_address(warp_, operand(shared_address));
      demand(rank == rank_of_address(warp_, operand(barrier)), Problem::barrier_elsewhere);
      return deliver(rank, operand(barrier));
    }
    const auto ranks = static_cast<Lanes>(operand(multicast_mask));
    demand(ranks >> cluster_size == 0, Problem::no_such_block, ranks, cluster_size);
    for (const unsigned rank : EachLane{ranks})
      deliver(rank, address_in_rank(warp_, operand(barrier), rank));
  }

  void deliver(unsigned rank, std::uint32_t barrier_address) {
    SharedMemory& shared = warp_.block->cluster->blocks[rank].shared;
    warp_.core->tell<&Observer::on_bulk_copy>(BulkCopy{warp_, lane_, site_, shared, chunks_, true,
                                                       phase_at(warp_, lane_, barrier_address),
                                                       source_chunks_});
    for (std::size_t chunk = 0; chunk < chunks_.size(); ++chunk)
      std::memcpy(shared.data + chunks_[chunk], &bytes_[chunk * chunk_bytes], chunk_bytes);
    tell_of_bytes(shared);
    const Instruction& counting = pieces_[delivery];
    set(counting.sources[0], barrier_address);
    set(counting.sources[2], box_.bytes());
    counting.execute(warp_, counting, lane_bit(lane_));
  }

  void store() {
    demand_own(operand(shared_address));
    SharedMemory& shared = warp_.block->shared;
    warp_.core->tell<&Observer::on_bulk_copy>(
        BulkCopy{warp_, lane_, site_, shared, chunks_, false, {}});
    read_own_chunks(chunks_);
    for (const Box::Run& run : box_.runs)
      instruction_.access == AccessKind::store ? move_in_pieces(run) : reduce(run);
    tell_of_bytes(shared);
  }

  void move_in_pieces(const Box::Run& run) {
    const bool loads = instruction_.access == AccessKind::load;
    for (std::uint32_t done = 0; done < run.bytes;) {
      const unsigned shift =
          std::min<unsigned>(std::countr_zero((run.address + done) | widest_access),
                             std::bit_width(run.bytes - done) - 1);
      const Instruction& piece = pieces_[first_access + shift];
      LaneWords& held =
          warp_.frame->registers[loads ? piece.results[0] : piece.sources[1].slot].low;
      std::uint8_t* bytes = &bytes_[run.start + done];
      set(piece.sources[0], run.address + done);
      // A load that is refused leaves the register as it is.
      std::memcpy(held.data(), bytes, piece.access_bytes);
      piece.execute(warp_, piece, lane_bit(lane_));
      if (loads) std::memcpy(bytes, held.data(), piece.access_bytes);
      done += piece.access_bytes;
    }
  }

  void reduce(const Box::Run& run) {
    const Instruction& atomic = pieces_[first_access + static_cast<unsigned>(map_.type)];
    if (atomic.execute == nullptr) {
      throw KernelStop{KernelStop::Reason::unsupported, &warp_, lane_, site_,
                       "this reduction on the type of its tensor map"};
    }
    for (std::uint32_t done = 0; done < run.bytes; done += atomic.access_bytes) {
      std::uint64_t value = 0;
      std::memcpy(&value, &bytes_[run.start + done], atomic.access_bytes);
      set(atomic.sources[0], run.address + done);
      set(atomic.sources[1], value);
      atomic.execute(warp_, atomic, lane_bit(lane_));
    }
  }

  void tell_of_bytes(Region& shared) const {
    Device& device = *warp_.grid->device;
    if (!device.tracks_unset) return;
    const auto tell = [&](Region& to, std::uint64_t to_offset, Region* from,
                          std::uint64_t from_offset, unsigned bytes) {
      warp_.core->tell<&Observer::on_bulk_bytes>(
          BulkBytes{warp_, lane_, instruction_, to, to_offset, from, from_offset, bytes});
    };
    const bool loads = instruction_.access == AccessKind::load;
    for (std::size_t chunk = 0; loads && chunk < chunks_.size(); ++chunk)
      tell(shared, chunks_[chunk], nullptr, 0, chunk_bytes);
    for (std::size_t chunk = 0; chunk < source_chunks_.size(); ++chunk)
      tell(shared, chunks_[chunk], &warp_.block->shared, source_chunks_[chunk], chunk_bytes);
    for (const Box::Run& run : box_.runs) {
      Allocation* global = device.memory.near(run.address);
      if (global == nullptr || global->is_freed || !global->holds(run.address, run.bytes)) continue;
      for (std::uint32_t done = 0; done < run.bytes; done += chunk_bytes) {
        const std::uint64_t offset = run.address - global->address + done;
        const std::uint32_t chunk = chunks_[(run.start + done) / chunk_bytes];
        const unsigned bytes = std::min(run.bytes - done, chunk_bytes);
        loads ? tell(shared, chunk, global, offset, bytes)
              : tell(*global, offset, &shared, chunk, bytes);
      }
    }
  }

  Warp& warp_;
  const Instruction& instruction_;
  unsigned lane_;
  Site site_;
  const Instruction* pieces_;
  TensorMap map_;  ///< Without one, it stays as it starts: of plain bytes.
  Box box_;
  std::vector<std::uint32_t> chunks_;
  std::vector<std::uint32_t> source_chunks_;  ///< Of a copy between blocks.
  std::vector<std::uint8_t> bytes_;
};

}  // namespace

void start_copies(Warp& warp, const Instruction& instruction, Lanes lanes) {
  for (const unsigned lane : EachLane{lanes}) Copy(warp, instruction, lane).run();
}

void load_piece(Warp& warp, const Instruction& instruction, Lanes lanes) {
  carry_out_access(warp, instruction, lanes, [](const Access& access) {
    std::memcpy(access.warp.result(access.instruction).low.data(), access.data(), access.bytes());
  });
}

void store_piece(Warp& warp, const Instruction& instruction, Lanes lanes) {
  carry_out_access(warp, instruction, lanes, [](const Access& access) {
    std::memcpy(access.data(), access.words(0).data(), access.bytes());
  });
}

}  // namespace sim::bulk
