#include "timing/recorder.hpp"

#include <algorithm>

#include "checks/counters/memory_model.hpp"
#include "engine/async_proxy.hpp"
#include "engine/program.hpp"

namespace sim::timing {
namespace {

constexpr std::uint64_t most_requests_of_a_block = 200'000;
constexpr std::uint64_t most_kept_requests = 3'000'000;
constexpr std::size_t most_touches = 6'000'000;
constexpr std::uint64_t kept_piece_bytes = 256;

/// Each offset once and in order, with the number of lanes that have it.
std::vector<std::pair<std::uint64_t, std::uint8_t>> tally(const LaneValues& offsets, Lanes lanes) {
  std::array<std::uint64_t, warp_size> sorted{};
  unsigned count = 0;
  for (const unsigned lane : EachLane{lanes}) sorted[count++] = offsets[lane];
  std::sort(sorted.begin(), sorted.begin() + count);
  std::vector<std::pair<std::uint64_t, std::uint8_t>> different;
  different.reserve(count);
  for (const std::uint64_t offset : std::span(sorted).first(count)) {
    if (different.empty() || different.back().first != offset) different.emplace_back(offset, 0);
    ++different.back().second;
  }
  return different;
}

Pattern describe(const Access& access, std::vector<Touch>& touches) {
  const LaneValues offsets = access.offsets.each();
  const SharedCost banks = shared_cost(offsets, access.lanes, access.bytes());
  Pattern pattern{.space = access.region.space,
                  .kind = access.kind(),
                  .adds_floats = access.instruction.type.is_float(),
                  .passes = static_cast<std::uint8_t>(banks.wavefronts),
                  .conflicts = static_cast<std::uint8_t>(banks.conflicts),
                  .first_touch = static_cast<std::uint32_t>(touches.size())};
  const auto different = tally(offsets, access.lanes);
  if (pattern.space == Space::constant) pattern.passes = different.size();
  std::array<std::uint8_t, warp_size> in_bank{};
  for (const auto& [offset, lanes] : different) {
    pattern.lanes_in_word = std::max(pattern.lanes_in_word, lanes);
    pattern.lanes_in_bank =
        std::max(pattern.lanes_in_bank, in_bank[offset / bank_bytes % warp_size] += lanes);
    if (pattern.space != Space::global) continue;
    const auto line =
        static_cast<std::uint32_t>(offset / line_bytes - access.offsets.start / line_bytes);
    if (pattern.touch_count == 0 || touches.back().line != line) {
      touches.push_back({.line = line});
      ++pattern.touch_count;
    }
    Touch& touch = touches.back();
    const unsigned sector = offset % line_bytes / sector_bytes;
    touch.sectors |= low_bits(std::max(access.bytes() / sector_bytes, 1U)) << sector;
    touch.bytes += access.bytes();
    touch.turns[sector] = std::max(touch.turns[sector], lanes);
  }
  return pattern;
}

void note_signal(const Access& access, Signalling& signalling) {
  constexpr std::size_t most_words = 1024;
  const Instruction& instruction = access.instruction;
  const auto add_to = [&](std::set<std::uint64_t>& words) {
    for (const unsigned lane : EachLane{access.lanes}) {
      if (words.size() < most_words)
        words.insert(access.allocation().address + access.offsets[lane]);
    }
  };
  if (instruction.is_awaited) {
    if (signalling.awaited.empty()) signalling.waiting_warp = access.warp.index;
    add_to(signalling.awaited);
  } else if (access.kind() != AccessKind::load) {
    add_to(signalling.awaited.empty() ? signalling.raised_before : signalling.raised_after);
    signalling.fences_before_raising = signalling.fences;
  }
}

}  // namespace

void Recorder::begin(Sample& sample) {
  sample_ = &sample;
  kept_requests_ = lines_touched_ = 0;
  known_.forget();
}

void Recorder::end() {
  for (const auto& [place, bytes] : old_bytes_) std::ranges::copy(bytes, place);
  old_bytes_.clear();
  sample_ = nullptr;
  block_ = nullptr;
}

bool Recorder::is_full() const {
  return kept_requests_ > most_kept_requests || sample_->touches.size() > most_touches;
}

void Recorder::on_block_begin(Block& block) {
  if (sample_ == nullptr) return;
  const auto trace = sample_->blocks.find(block.index);
  block_ = trace != sample_->blocks.end() ? &trace->second : nullptr;
  if (block_ != nullptr) block_->warps.resize(block.warps.size());
}

void Recorder::on_block_end(Block& /*block*/) {
  if (block_ != nullptr) block_->has_ended = true;
}

void Recorder::on_stretch(Warp& warp, int first_line, Lanes lanes) {
  if (block_ == nullptr || block_->warps[warp.index].is_spinning) return;
  ++block_->warps[warp.index].runs[first_line];
  block_->lanes[first_line] += lane_count(lanes);
}

void Recorder::on_matrix_product(Site /*site*/, unsigned multiply_adds) {
  if (block_ != nullptr) block_->tensor_flops += 2.0 * multiply_adds;
}

void Recorder::on_warpgroup_product(const WarpgroupProduct& product) {
  const MatrixOperation& operation = product.operation;
  on_matrix_product(product.site(), operation.d.rows * operation.d.cols * operation.b.rows);
}

void Recorder::on_phase_advanced(const Access& access, BarrierPhase phase) {
  if (!access.is_remote()) add_meeting(access.warp, phase, Request::Role::arrival);
}

void Recorder::on_phase_reached(Warp& warp, Lanes /*lanes*/, Site /*site*/, BarrierPhase phase) {
  if (block_ != nullptr) block_->warps[warp.index].is_spinning = false;
  add_meeting(warp, {phase.address, phase.number - 1}, Request::Role::wait);
}

void Recorder::add_meeting(const Warp& warp, BarrierPhase phase, Request::Role role) {
  if (block_ == nullptr || !warp.grid->kernel->uses_async_proxy) return;
  std::uint32_t& arrivals = block_->warps[warp.index].arrivals;
  if (role == Request::Role::arrival) ++arrivals;
  if (Request* request = add_request(warp))
    *request = {Line{phase.address} << 32 | phase.number, arrivals, role};
}

Request* Recorder::add_request(const Warp& warp) {
  WarpTrace& trace = block_->warps[warp.index];
  Requests& requests = trace.requests[ptx_line_];
  ++requests.count;
  // One warp may start all of a block's bulk copies.
  const std::size_t sharers = warp.grid->kernel->uses_async_proxy ? 1 : block_->warps.size();
  if (trace.kept_requests * sharers >= most_requests_of_a_block && !requests.kept.empty())
    return nullptr;
  ++trace.kept_requests;
  ++kept_requests_;
  return &requests.kept.emplace_back();
}

void Recorder::on_fence(Warp& warp, Fence fence) {
  if (block_ == nullptr || !fence.is_device_wide) return;
  Signalling& signalling = block_->signalling;
  if (!signalling.awaited.empty() && warp.index == signalling.waiting_warp) ++signalling.fences;
}

std::uint32_t Recorder::pattern_of(const Access& access) {
  const auto phase = static_cast<int>(access.offsets.start % line_bytes);
  const int kind = phase << 8 | static_cast<int>(access.region.space) << 3 |
                   static_cast<int>(access.kind()) << 1 |
                   (access.instruction.type.is_float() ? 1 : 0);
  auto& known = known_.get(access.shape(), [] { return std::array<KnownPattern, 8>{}; });
  // Loads that walk along a line differ only in their sectors.
  KnownPattern& entry = known[(phase / 16 + static_cast<int>(access.kind())) % known.size()];
  if (entry.kind != kind) {
    entry = {kind, static_cast<std::uint32_t>(sample_->patterns.size())};
    sample_->patterns.push_back(describe(access, sample_->touches));
  }
  return entry.number;
}

void Recorder::keep_old_bytes(const Access& access) {
  const Region& region = access.region;
  access.for_each_range([&](std::uint64_t offset, unsigned bytes) {
    for (std::uint64_t at = offset / kept_piece_bytes * kept_piece_bytes; at < offset + bytes;
         at += kept_piece_bytes) {
      old_bytes_.try_emplace(region.data + at, region.data + at,
                             region.data + std::min(at + kept_piece_bytes, region.bytes));
    }
  });
}

void Recorder::on_access(const Access& access) {
  const bool is_global = access.region.space == Space::global;
  if (is_global && access.kind() != AccessKind::load) keep_old_bytes(access);
  if (block_ == nullptr) return;
  ptx_line_ = access.instruction.ptx_line;
  const bool is_wait = access.instruction.carrier == Carrier::wait;
  block_->warps[access.warp.index].is_spinning = is_wait && access.kind() == AccessKind::load;
  if (is_wait) return;
  const Shape& shape = access.shape();
  if (is_global) {
    if (access.instruction.is_strong || access.kind() == AccessKind::atomic)
      note_signal(access, block_->signalling);
    Extent& extent = sample_->extents[access.allocation().serial];
    extent.first = std::min(extent.first, access.offsets.start);
    extent.end = std::max(extent.end, access.offsets.start + shape.extent());
    lines_touched_ += lane_count(shape.lanes & ~shape.follows & ~shape.repeats);
  }
  if (Request* request = add_request(access.warp)) {
    *request = {is_global ? line_at(access.allocation().serial, access.offsets.start) : 0,
                pattern_of(access)};
  }
}

}  // namespace sim::timing
