// To observers, arriving is a release and then an atomic, and testing is a load that acquires. So
// the order that a barrier makes is that of any other flag.
//
// A phase that counts bytes ends as late as it can, when somebody needs it to. By then all of its
// copies have started, so one too many is not mistaken for the next phase's.
#include "engine/isa/mbarriers.hpp"

#include <cstring>
#include <map>

#include "engine/addresses.hpp"
#include "engine/clusters.hpp"
#include "engine/device.hpp"
#include "engine/isa/access_decoding.hpp"
#include "engine/isa/lanewise.hpp"
#include "engine/isa/stalls.hpp"
#include "engine/placement.hpp"

namespace sim {
namespace {

using ops::Word;

/// The barrier's eight bytes, whose layout PTX leaves open.
struct BarrierState {
  Word pending : 20;
  Word expected : 20;
  Word phase : 24;
};

BarrierState barrier_state(Word word) { return std::bit_cast<BarrierState>(word); }

Word new_barrier(const Instruction& /*in*/, const Operands& x) {
  const Word count = x[0] & low_bits(20);
  return std::bit_cast<Word>(BarrierState{count, count, 0});
}

/// Of a barrier's present phase.
struct ByteCounts {
  std::uint64_t expected = 0;
  std::uint64_t copied = 0;
  Site expected_at = no_site;
  Site copied_at = no_site;
};
/// By the barrier's offset. Only phases that count bytes have an entry.
using BlockByteCounts = std::map<std::uint32_t, ByteCounts>;

/// Bits of `Instruction::mode`.
constexpr std::uint8_t drops_out = 1;
constexpr std::uint8_t expects_bytes = 2;
constexpr std::uint8_t delivers_bytes = 4;
constexpr std::uint8_t tests_parity = 1;

/// The barrier that one lane of an access names.
class Mbarrier {
 public:
  Mbarrier(const Access& access, unsigned lane)
      : access_(access), lane_(lane), block_(access.owner()), offset_(access.offsets[lane]) {
    std::memcpy(&state_, access.region.data + offset_, sizeof state_);
  }

  [[nodiscard]] BarrierState state() const { return state_; }
  [[nodiscard]] BarrierPhase phase() const {
    return {offset_, static_cast<std::uint32_t>(state_.phase)};
  }

  void start(BarrierState first) {
    forget_bytes();
    store(first);
  }

  void count_bytes(Word bytes, bool are_expected) {
    ByteCounts& counts = block_.while_running.attached<BlockByteCounts>()[offset_];
    (are_expected ? counts.expected : counts.copied) += bytes;
    (are_expected ? counts.expected_at : counts.copied_at) = access_.site();
    note_progress(block_);
  }

  void arrive(Word count, bool drops) {
    if (count > state_.pending) stop_for(misuse(AsyncMisuse::Problem::too_many_arrivals));
    if (drops) state_.expected -= count;
    state_.pending -= count;
    store(state_);
    if (state_.pending == 0 && byte_counts().expected == 0) end_phase();
  }

  [[nodiscard]] bool waits_only_for_bytes() const {
    return state_.pending == 0 && byte_counts().expected != 0;
  }
  void end_phase_if_due() {
    if (waits_only_for_bytes() && byte_counts().copied >= byte_counts().expected) end_phase();
  }

  [[nodiscard]] AsyncMisuse misuse(AsyncMisuse::Problem problem) const {
    const ByteCounts counts = byte_counts();
    return {.problem = problem,
            .warp = &access_.warp,
            .lane = lane_,
            .site = access_.site(),
            .barrier = {phase(), static_cast<std::uint32_t>(state_.expected),
                        static_cast<std::uint32_t>(state_.pending), counts.expected, counts.copied,
                        counts.expected_at, counts.copied_at}};
  }

 private:
  void end_phase() {
    if (byte_counts().copied != byte_counts().expected)
      stop_for(misuse(AsyncMisuse::Problem::bytes_differ));
    forget_bytes();
    store({state_.expected, state_.expected, (state_.phase + Word{1}) & low_bits(24)});
  }
  [[nodiscard]] ByteCounts byte_counts() const {
    const auto* all = block_.while_running.find_attached<BlockByteCounts>();
    return all != nullptr && all->contains(offset_) ? all->at(offset_) : ByteCounts{};
  }
  void forget_bytes() {
    if (auto* all = block_.while_running.find_attached<BlockByteCounts>()) all->erase(offset_);
  }
  void store(BarrierState state) {
    state_ = state;
    std::memcpy(access_.region.data + offset_, &state_, sizeof state_);
    note_progress(block_);
  }

  const Access& access_;
  unsigned lane_;
  Block& block_;
  std::uint32_t offset_;
  BarrierState state_{};
};

template <Mover move>
void at_barrier(Warp& warp, const Instruction& instruction, Lanes lanes) {
  carry_out_access(warp, instruction, lanes, [](const Access& access) {
    if (access.region.space != Space::shared) {
      stop_for({AsyncMisuse::Problem::wrong_space, &access.warp, first_lane(access.lanes),
                access.site()});
    }
    move(access);
  });
}

void start_barriers(const Access& access) {
  for (const unsigned lane : EachLane{access.lanes})
    Mbarrier(access, lane).start(barrier_state(access.value(0, lane)));
}

/// The operands are a count of arrivals and one of bytes.
void count_arrivals(const Access& access) {
  const Instruction& instruction = access.instruction;
  for (const unsigned lane : EachLane{access.lanes}) {
    Mbarrier barrier(access, lane);
    const Word count = access.words(0)[lane];
    if (count != 0) barrier.end_phase_if_due();
    if ((instruction.mode & (expects_bytes | delivers_bytes)) != 0)
      barrier.count_bytes(access.words(1)[lane], (instruction.mode & expects_bytes) != 0);
    if (access.lanes >> lane == 1)
      access.warp.core->tell<&Observer::on_phase_advanced>(access, barrier.phase());
    if (instruction.result_count != 0)
      access.warp.result(instruction)[lane] = std::bit_cast<Word>(barrier.state());
    if (count != 0) barrier.arrive(count, (instruction.mode & drops_out) != 0);
  }
  access.warp.note_change(true);
}

/// The second source is an earlier state or a parity.
void test_barrier_phase(const Access& access) {
  Warp& warp = access.warp;
  const Instruction& instruction = access.instruction;
  const LaneValues& awaited = warp.source(instruction, 1);
  const auto parity_in = [&](unsigned lane) {
    return (instruction.mode == tests_parity ? awaited[lane] : barrier_state(awaited[lane]).phase) &
           1;
  };
  for (Lanes left = access.lanes; left != 0;) {
    const unsigned first = first_lane(left);
    const Word parity = parity_in(first);
    Lanes alike = 0;
    for (const unsigned lane : EachLane{left}) {
      if (access.offsets[lane] == access.offsets[first] && parity_in(lane) == parity)
        alike |= lane_bit(lane);
    }
    left &= ~alike;

    Mbarrier barrier(access, first);
    if (barrier.phase().number % 2 == parity) barrier.end_phase_if_due();
    const bool has_ended = barrier.phase().number % 2 != parity;
    broadcast(warp.result(instruction), has_ended ? 1 : 0, alike);
    if (has_ended) {
      warp.core->tell<&Observer::on_phase_reached>(warp, alike, access.site(), barrier.phase());
    } else if (warp.idle_loops != 0) {
      note_stall(
          warp, alike,
          barrier.misuse(barrier.waits_only_for_bytes() ? AsyncMisuse::Problem::bytes_differ
                                                        : AsyncMisuse::Problem::endless_wait));
    }
  }
}

void tie_copies_to_barrier(Warp& warp, const Instruction& instruction, Lanes lanes) {
  for (const unsigned lane : EachLane{lanes}) {
    warp.core->tell<&Observer::on_copies_tied>(
        warp, lane, phase_at(warp, lane, warp.source(instruction, 0)[lane] + instruction.offset));
  }
}

struct BarrierAddress {
  Space space;
  Source base;
  std::uint64_t offset;
};

BarrierAddress take_barrier_address(Decoder& decoder, std::size_t index) {
  const Space space = decoder.take_space();
  const ptx::Operand& address = address_operand(decoder, index);
  return {space, base_of(decoder, address, space), address.value};
}

void describe_arrival(Instruction& arrival, Space space, std::uint64_t offset, std::uint8_t mode) {
  arrival.execute = at_barrier<count_arrivals>;
  arrival.type = ptx::b64;
  describe_access(arrival, AccessKind::atomic, space, offset, 1);
  arrival.is_strong = true;
  arrival.mode = mode;
}

void emit_arrival(Decoder& decoder, const BarrierAddress& barrier, Slot state, Source count,
                  Source bytes, std::uint8_t mode) {
  describe_arrival(decoder.emit(Handler{}, ptx::b64, state, {barrier.base, count, bytes}),
                   barrier.space, barrier.offset, mode);
}

void decode_barrier_init(Decoder& decoder) {
  const BarrierAddress barrier = take_barrier_address(decoder, 0);
  const Slot state = decoder.temporary();
  decoder.emit(new_barrier, ptx::b64, state, {decoder.source(1, ptx::u32)});
  describe_access(decoder.emit(Handler{at_barrier<start_barriers>}, ptx::b64, discard_slot,
                               {barrier.base, {state, 64}}),
                  AccessKind::store, barrier.space, barrier.offset, 1);
}

/// `try_wait` may give up at any time, so it is a test too, and its time limit means nothing.
void decode_barrier_test(Decoder& decoder, bool may_sleep) {
  const bool by_parity = decoder.take("parity");
  const bool acquires = decoder.take_any({"acquire", "relaxed"}).value_or(0) == 0;
  const BarrierAddress barrier = take_barrier_address(decoder, 1);
  Instruction& test =
      decoder.emit(Handler{at_barrier<test_barrier_phase>}, ptx::b64, decoder.result(),
                   {barrier.base, decoder.source(2, by_parity ? ptx::u32 : ptx::b64)});
  describe_access(test, AccessKind::load, barrier.space, barrier.offset, 1);
  test.is_strong = test.is_awaited = true;
  test.acquires = acquires;
  test.mode = by_parity ? tests_parity : 0;
  if (may_sleep) test.carrier = Carrier::wait;
}

/// Programs arrive in another block with the default scope of their own, and count on it there.
void decode_arrival(Decoder& decoder, bool is_cluster_wide) {
  const std::uint8_t drops = decoder.take_one({"arrive", "arrive_drop"}) != 0 ? drops_out : 0;
  decoder.take("noComplete");
  if (decoder.take_any({"release", "relaxed"}).value_or(0) == 0)
    emit_fence(decoder, {.is_device_wide = is_cluster_wide, .acquires = false});
  const BarrierAddress barrier = take_barrier_address(decoder, 1);
  const Source one = decoder.constant(1);
  const Source number = decoder.operand_count() > 2 ? decoder.source(2, ptx::u32) : one;
  const bool expects = decoder.take("expect_tx");
  emit_arrival(decoder, barrier, decoder.result(), expects ? one : number, number,
               drops | (expects ? expects_bytes : 0));
}

}  // namespace

void decode_mbarrier(Decoder& decoder) {
  require(decoder.take("b64"));
  const bool is_cluster_wide =
      decoder.take_any({"cta", "cluster"}) == 1 || decoder.has("shared::cluster");
  if (decoder.take("init")) return decode_barrier_init(decoder);
  if (const auto test = decoder.take_any({"test_wait", "try_wait"}))
    return decode_barrier_test(decoder, *test == 1);
  if (decoder.has("arrive") || decoder.has("arrive_drop"))
    return decode_arrival(decoder, is_cluster_wide);
  if (decoder.take("inval")) {
    decoder.take_space();
  } else if (decoder.take("pending_count")) {
    const Scalar pending = [](const Instruction& /*in*/, const Operands& x) -> Word {
      return barrier_state(x[0]).pending;
    };
    decoder.emit_plain(pending, ptx::b64, 1);
  } else {
    const bool expects = decoder.take_one({"expect_tx", "complete_tx"}) == 0;
    decoder.take("relaxed");
    emit_arrival(decoder, take_barrier_address(decoder, 0), discard_slot, decoder.constant(0),
                 decoder.source(1, ptx::u32), expects ? expects_bytes : delivers_bytes);
  }
}

void decode_arrival_of_copies(Decoder& decoder) {
  require(decoder.take("arrive") && decoder.take("b64"));
  const BarrierAddress barrier = take_barrier_address(decoder, 0);
  decoder.emit(tie_copies_to_barrier, Type{}, discard_slot, {barrier.base}).offset = barrier.offset;
  emit_fence(decoder, {.acquires = false});
  // Without `.noinc`, the barrier first expects one more arrival, so the count ends as it began.
  emit_arrival(decoder, barrier, discard_slot, decoder.constant(decoder.take("noinc") ? 1 : 0), {},
               0);
}

void describe_delivery(Instruction& piece, Source barrier, Source bytes) {
  piece.sources = {barrier, Source{}, bytes};
  piece.source_count = 3;
  piece.carrier = Carrier::wait;
  piece.reaches_cluster = true;
  describe_arrival(piece, Space::shared, 0, delivers_bytes);
}

BarrierPhase phase_at(Warp& warp, unsigned lane, std::uint64_t address) {
  const auto bytes = bytes_from(warp, lane, addresses::shared_window | (address & low_bits(32)));
  BarrierState state{};
  if (bytes.size() < sizeof state) return {};
  std::memcpy(&state, bytes.data(), sizeof state);
  const Block& owner = warp.block->cluster->blocks[rank_of_address(warp, address)];
  return {static_cast<std::uint32_t>(bytes.data() - owner.shared.data),
          static_cast<std::uint32_t>(state.phase)};
}

bool has_unawaited_bytes(const Block& block) {
  const auto* all = block.while_running.find_attached<BlockByteCounts>();
  return all != nullptr &&
         std::ranges::any_of(*all, [](const auto& entry) { return entry.second.copied != 0; });
}

}  // namespace sim
