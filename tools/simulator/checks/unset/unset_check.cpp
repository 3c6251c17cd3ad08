// Follows unset values through registers and memory, and reports those that come to matter.
#include <fmt/format.h>

#include <cstring>

#include "checks/checks.hpp"
#include "checks/unset/set_bits.hpp"
#include "checks/wording.hpp"
#include "engine/program.hpp"

namespace sim {
namespace {

constexpr std::size_t most_origins = 0x7fff;

/// Where an unset value entered the computation, told as of the first time that it did.
struct UnsetOrigin {
  enum class Kind : std::uint8_t { variable, global, shared, local, absent_lane, fragment };
  Kind kind = Kind::variable;
  Site site = no_site;
  std::string story;
};

SetBits& set_bits_of(Allocation& allocation) {
  if (auto* bits = allocation.find_attached<SetBits>()) return *bits;
  auto& bits = allocation.attached<SetBits>(allocation.bytes);
  const bool starts_unset =
      allocation.is_host_visible() ? allocation.is_poisoned : allocation.origin != Origin::variable;
  if (!starts_unset) bits.set(0, allocation.bytes);
  return bits;
}

/// The host's stores are not seen, so its memory is unset only while it holds the first filling.
/// Two words must match, as one could by chance.
bool still_holds_poison(const Allocation& allocation, std::uint64_t offset) {
  const auto matches = [&](std::uint64_t at) {
    return allocation.holds(allocation.address + at, sizeof poison_word) &&
           std::memcmp(allocation.data + at, &poison_word, sizeof poison_word) == 0;
  };
  const std::uint64_t word = offset / 4 * 4;
  return matches(word) && (matches(word - 4) || matches(word + 4) || allocation.bytes < 8);
}

class UnsetCheck : public Observer {
 public:
  explicit UnsetCheck(CheckContext context) : context_(context) {
    context.device.tracks_unset = true;
  }

  void on_launch_begin(const Grid& grid) override {
    is_optimised_ = !grid.kernel->program->module().is_debug;
    in_library_ = grid.kernel->in_library;
  }

  void on_scope_begin() override {
    origin_numbers_.clear();
    origins_.resize(1);
  }

  void on_block_begin(Block& block) override {
    auto& bits = block.shared.attached<SetBits>(block.shared.bytes);
    bits.clear(0, block.shared.bytes);
    const Array& reserved = block.warps.front().grid->kernel->reserved_shared;
    if (reserved.bytes != 0) bits.set(reserved.offset, reserved.bytes);
  }

  void on_new_locals(Frame& frame, Lanes lanes) override {
    auto& bits = frame.locals.attached<SetBits>(frame.locals.bytes);
    if (bits.bytes() < frame.locals.bytes) bits = SetBits(frame.locals.bytes);
    if (lanes == frame.lanes) return bits.clear(0, frame.locals.bytes);
    const std::uint64_t each = frame.function->local_bytes;
    for (const unsigned lane : EachLane{lanes}) bits.clear(lane * each, each);
  }

  void on_access(const Access& access) override {
    const bool is_allocation =
        access.region.space == Space::global || access.region.space == Space::constant;
    // Libraries compute on the unused ends of their tiles, on purpose.
    if (!is_allocation && in_library_) return;
    SetBits& bits =
        is_allocation ? set_bits_of(access.allocation()) : *access.region.find_attached<SetBits>();
    switch (access.kind()) {
      case AccessKind::load: return load(access, bits);
      case AccessKind::store: return store(access, bits);
      case AccessKind::atomic: return update(access, bits);
    }
  }

  void on_unset_guard(Warp& warp, const Instruction& instruction, Lanes lanes) override {
    report_any(warp, instruction, {instruction.guard, 1}, lanes, "decided a branch");
  }

  void on_unset_sources(Warp& warp, const Instruction& instruction, Lanes lanes) override {
    Frame& frame = *warp.frame;
    if (instruction.flow == Flow::memory)
      report_any(warp, instruction, instruction.sources[0], lanes, "was used as an address");
    if (instruction.flow == Flow::decide)
      report_any(warp, instruction, instruction.sources[0], lanes, "decided a branch");
    if (instruction.flow == Flow::exchange)
      report_any(warp, instruction, instruction.sources[1], lanes, "chose the lane to read");
    const bool has_own_rule = instruction.flow == Flow::memory ||
                              instruction.flow == Flow::decide ||
                              instruction.flow == Flow::exchange;
    for (const unsigned lane : EachLane{lanes}) {
      Taint taint = has_own_rule ? Taint{} : result_taint(frame, instruction, lane, is_optimised_);
      if (taint.is_computed) taint = with_origin(taint, warp, instruction, lane);
      for (unsigned index = 0; index < instruction.result_count; ++index) {
        // A shuffle in place must keep its source's marks until the lanes have exchanged them.
        if (instruction.flow == Flow::exchange &&
            instruction.results[index] == instruction.sources[0].slot)
          continue;
        set_taint(frame, instruction.results[index], lane, taint);
      }
    }
  }

  void on_unset_copies(std::span<const LaneCopy> copies) override {
    std::vector<Taint> taints;
    for (const LaneCopy& copy : copies) {
      taints.push_back(copy.from != nullptr ? taint_of(*copy.from, copy.from_slot, copy.from_lane)
                                            : absent_lane(copy));
    }
    for (std::size_t index = 0; index < copies.size(); ++index) {
      set_taint(*copies[index].to, copies[index].to_slot, copies[index].to_lane, taints[index]);
    }
  }

  void on_unset_cells(std::span<const CellFlow> flows, Site site, bool is_computed) override {
    for (const auto& [from, to] : flows) {
      Taint taint = taint_of(*from.frame, from.place.slot, from.place.lane);
      taint.bits = (taint.bits >> from.place.shift) & low_bits(from.count);
      if (taint.bits == 0 || (in_library_ && taint.origin == 0)) continue;
      if (is_computed) taint = {low_bits(to.count), origin_of_factor(taint, from, site), true};
      const Taint known = taint_of(*to.frame, to.place.slot, to.place.lane);
      taint.bits = (taint.bits << to.place.shift) | known.bits;
      taint.is_computed |= known.is_computed;
      set_taint(*to.frame, to.place.slot, to.place.lane, taint);
    }
  }

  void on_transfer(const Transfer& transfer) override {
    if (transfer.to == nullptr) return;
    SetBits& bits = set_bits_of(*transfer.to);
    if (transfer.from == nullptr || transfer.from->is_host_visible())
      return bits.set(transfer.to_offset, transfer.bytes);
    bits.copy(transfer.to_offset, set_bits_of(*transfer.from), transfer.from_offset,
              transfer.bytes);
  }

  void on_failed_transfer(Allocation& to) override { set_bits_of(to).set(0, to.bytes); }
  void on_content_dropped(Allocation& allocation) override {
    set_bits_of(allocation) = SetBits(allocation.bytes);
  }

 private:
  template <class Story>
  std::uint16_t origin(UnsetOrigin::Kind kind, Site site, const Story& story) {
    const auto [entry, is_new] =
        origin_numbers_.try_emplace({site, kind}, std::min(origins_.size(), most_origins));
    if (is_new && origins_.size() <= most_origins) origins_.push_back({kind, site, story()});
    return entry->second;
  }

  /// An unset variable is blamed where it is first used for more than a copy.
  Taint with_origin(Taint taint, const Warp& warp, const Instruction& instruction, unsigned lane) {
    if (taint.bits == 0 || taint.origin != 0) return taint;
    if (in_library_) return {};
    taint.origin = origin(UnsetOrigin::Kind::variable, warp.frame->blame(instruction), [&] {
      return capitalised(thread_name(warp, lane)) + " used a variable that had been given no value";
    });
    return taint;
  }

  /// With `-G`, a fragment is a local variable that the multiplying call itself reads.
  std::uint16_t origin_of_factor(const Taint& taint, const CellFlow::Bits& cell, Site site) {
    const UnsetOrigin& source = origins_[taint.origin];
    if (taint.origin != 0 && (source.kind != UnsetOrigin::Kind::local || source.site != site))
      return taint.origin;
    return origin(UnsetOrigin::Kind::fragment, site, [&] {
      return capitalised(thread_name(*cell.frame->owner, cell.place.lane)) +
             " used a fragment that had been given no value";
    });
  }

  Taint absent_lane(const LaneCopy& copy) {
    if (in_library_) return {};
    const std::uint16_t number = origin(UnsetOrigin::Kind::absent_lane, copy.site, [&] {
      return fmt::format("{} read lane {} of its warp, which did not take part in the shuffle",
                         capitalised(thread_name(*copy.to->owner, copy.to_lane)), copy.from_lane);
    });
    return {low_bits(32), number, false};
  }

  Taint read(const Access& access, const SetBits& bits, unsigned lane, std::uint64_t offset) {
    Taint taint = bits.read(offset, access.instruction.type.bytes());
    if (taint.bits == 0) return taint;
    const Space space = access.region.space;
    if (space == Space::global && access.allocation().is_host_visible() &&
        !still_holds_poison(access.allocation(), offset))
      return {};
    if (taint.origin != 0 && taint.origin < origins_.size()) return taint;
    auto kind = space == Space::shared ? UnsetOrigin::Kind::shared : UnsetOrigin::Kind::global;
    if (space == Space::local) kind = UnsetOrigin::Kind::local;
    taint.origin = origin(kind, access.site(), [&] {
      return fmt::format("{} read {} before anything had set it",
                         capitalised(thread_name(access.warp, lane)),
                         element_name(context_, access, offset));
    });
    return taint;
  }

  void load(const Access& access, const SetBits& bits) {
    if (bits.is_all_set()) return;
    if (access.is_contiguous &&
        bits.is_set(access.offsets[0], std::uint64_t{warp_size} * access.bytes()))
      return;
    const Type type = access.instruction.type;
    for (const unsigned lane :
         EachLane{bits.not_set(access.offsets, access.lanes, access.bytes())}) {
      for (unsigned element = 0; element < access.instruction.result_count; ++element) {
        const Taint taint = read(access, bits, lane, access.offsets[lane] + element * type.bytes());
        set_taint(*access.warp.frame, access.instruction.results[element], lane, taint);
      }
    }
  }

  void store(const Access& access, SetBits& bits) {
    const Instruction& instruction = access.instruction;
    const Frame& frame = *access.warp.frame;
    Lanes unset = 0;
    for (unsigned index = 1; index < instruction.source_count; ++index) {
      unset |= frame.unset_lanes(instruction.sources[index].slot) & access.lanes;
    }
    if (access.is_contiguous) {
      bits.set(access.offsets[0], std::uint64_t{warp_size} * access.bytes());
    } else {
      bits.set(access.offsets, access.lanes, access.bytes());
    }
    for (const unsigned lane : EachLane{unset}) {
      for (unsigned index = 1; index < instruction.source_count; ++index) {
        const Taint taint = taint_of(frame, instruction.sources[index], lane);
        if (taint.bits == 0 || (in_library_ && taint.origin == 0)) continue;
        if (access.region.space == Space::global &&
            (taint.is_computed || is_from_absent_lane(taint))) {
          report(access.warp, instruction, lane, taint, "was stored to global memory");
        } else {
          bits.write(access.offsets[lane] + (index - 1) * instruction.type.bytes(),
                     instruction.type.bytes(), taint);
        }
      }
    }
  }

  void update(const Access& access, SetBits& bits) {
    const Instruction& instruction = access.instruction;
    Frame& frame = *access.warp.frame;
    for (const unsigned lane : EachLane{access.lanes}) {
      const std::uint64_t offset = access.offsets[lane];
      const Taint old = read(access, bits, lane, offset);
      Taint written = taint_of(frame, instruction.sources[1], lane);
      if (old.bits == 0 && written.bits == 0) continue;
      if (instruction.atomic != AtomicOperation::exchange) {
        written = with_origin({low_bits(64), old.bits != 0 ? old.origin : written.origin, true},
                              access.warp, instruction, lane);
      }
      set_taint(frame, instruction.results[0], lane, old);
      if (access.region.space == Space::global && written.is_computed && written.bits != 0) {
        report(access.warp, instruction, lane, written, "was stored to global memory");
        written = {};
      }
      bits.write(offset, access.bytes(), written);
    }
  }

  [[nodiscard]] bool is_from_absent_lane(const Taint& taint) const {
    return origins_[taint.origin].kind == UnsetOrigin::Kind::absent_lane;
  }

  void report_any(const Warp& warp, const Instruction& instruction, const Source& source,
                  Lanes lanes, const char* effect) {
    for (const unsigned lane : EachLane{lanes & warp.frame->unset_lanes(source.slot)}) {
      const Taint taint = with_origin(taint_of(*warp.frame, source, lane), warp, instruction, lane);
      if (taint.bits != 0) report(warp, instruction, lane, taint, effect);
    }
  }

  void report(const Warp& warp, const Instruction& instruction, unsigned lane, const Taint& taint,
              const char* effect) {
    constexpr std::array causes{
        "A local variable starts with garbage: give it a value where it is declared.",
        "Memory from cudaMalloc starts with garbage: copy into it, or clear it with cudaMemset, "
        "before a kernel reads it. If you do, check that the size is in bytes, and covers it all.",
        "Shared memory starts with garbage: every element that is read must be written first, even "
        "by threads past the end of the data.",
        "A local array or struct starts with garbage: set every part, or declare it with = {}.",
        "Every lane that is read must make the call: let the lanes that have no data call it too, "
        "with a neutral value.",
        "A fragment starts with garbage: call fill_fragment or load_matrix_sync on it first."};
    const UnsetOrigin& source = origins_[taint.origin];
    const bool is_mask = is_from_absent_lane(taint);
    Tally& tally = context_.findings.in_kernel(is_mask ? "barrier" : "uninitialized", warp,
                                               lane_bit(lane), source.site);
    if (!tally.needs_explanation()) return;
    const Site use = warp.frame->blame(instruction);
    if (use != tally.site) tally.other = use;
    tally.explanation = {
        is_mask ? "shuffle from a lane that never called" : "uninitialized value",
        fmt::format("{}, and a value that came from it {}{}.", source.story, effect,
                    tally.other == no_site ? "" : " on " + line_name(context_, use)),
        causes[static_cast<unsigned>(source.kind)]};
  }

  CheckContext context_;
  bool is_optimised_ = false;
  bool in_library_ = false;
  std::vector<UnsetOrigin> origins_{UnsetOrigin{}};
  std::map<std::pair<Site, UnsetOrigin::Kind>, std::uint16_t> origin_numbers_;
};

}  // namespace

Check make_unset_check(CheckContext context) { return std::make_unique<UnsetCheck>(context); }

}  // namespace sim
