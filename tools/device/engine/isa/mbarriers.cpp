// To observers, arriving is a release and then an atomic, and testing is a load that acquires. So
// the order that a barrier makes is that of any other flag.
#include "engine/isa/mbarriers.hpp"

#include <cstring>

#include "engine/addresses.hpp"
#include "engine/device.hpp"
#include "engine/isa/access_decoding.hpp"
#include "engine/isa/lanewise.hpp"
#include "engine/isa/memory_access.hpp"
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

void count_arrivals(const Access& access) {
  const Instruction& instruction = access.instruction;
  for (const unsigned lane : EachLane{access.lanes}) {
    std::uint8_t* bytes = access.region.data + access.offsets[lane];
    const Word count = access.value(0, lane);
    BarrierState state{};
    std::memcpy(&state, bytes, sizeof state);
    if (instruction.result_count != 0)
      access.warp.result(instruction)[lane] = std::bit_cast<Word>(state);
    if (instruction.mode != 0) state.expected -= count;
    state.pending -= count;
    if (state.pending == 0)
      state = {state.expected, state.expected, (state.phase + Word{1}) & low_bits(24)};
    std::memcpy(bytes, &state, sizeof state);
  }
}

void arrive_at_barrier(Warp& warp, const Instruction& instruction, Lanes lanes) {
  carry_out_access(warp, instruction, lanes, count_arrivals);
  warp.note_change(true);
}

/// Of the barrier whose address is the first source.
BarrierPhase phase_in_lane(const Warp& warp, const Instruction& instruction, unsigned lane,
                           Word state) {
  return {static_cast<std::uint32_t>(warp.source(instruction, 0)[lane] + instruction.offset),
          static_cast<std::uint32_t>(barrier_state(state).phase)};
}

/// The sources are the barrier's address, its state, and an earlier state or a parity.
void test_barrier_phase(Warp& warp, const Instruction& instruction, Lanes lanes) {
  std::uint32_t told = 0;
  for (const unsigned lane : EachLane{lanes}) {
    const BarrierPhase now =
        phase_in_lane(warp, instruction, lane, warp.source(instruction, 1)[lane]);
    const Word awaited = warp.source(instruction, 2)[lane];
    const Word parity = instruction.mode != 0 ? awaited : barrier_state(awaited).phase;
    const Word has_ended = (now.number ^ parity) & 1;
    warp.result(instruction)[lane] = has_ended;
    if (has_ended == 0 || now.address == told) continue;
    told = now.address;
    warp.core->tell<&Observer::on_phase_reached>(warp, now);
  }
}

void tie_copies_to_barrier(Warp& warp, const Instruction& instruction, Lanes lanes) {
  for (const unsigned lane : EachLane{lanes}) {
    const Word address = (warp.source(instruction, 0)[lane] + instruction.offset) & low_bits(32);
    const auto bytes = bytes_from(warp, lane, addresses::shared_window | address);
    Word state = 0;
    if (bytes.size() >= sizeof state) std::memcpy(&state, bytes.data(), sizeof state);
    warp.core->tell<&Observer::on_copies_tied>(warp, lane,
                                               phase_in_lane(warp, instruction, lane, state));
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

void emit_arrival(Decoder& decoder, const BarrierAddress& barrier, Slot state, Source count,
                  bool drops) {
  emit_fence(decoder, {.acquires = false});
  Instruction& arrival = decoder.emit(arrive_at_barrier, ptx::b64, state, {barrier.base, count});
  describe_access(arrival, AccessKind::atomic, barrier.space, barrier.offset, 1);
  arrival.is_strong = true;
  arrival.mode = drops ? 1 : 0;
}

void decode_barrier_init(Decoder& decoder) {
  const BarrierAddress barrier = take_barrier_address(decoder, 0);
  const Slot state = decoder.temporary();
  decoder.emit(new_barrier, ptx::b64, state, {decoder.source(1, ptx::u32)});
  describe_access(
      decoder.emit(store_handler(ptx::b64), ptx::b64, discard_slot, {barrier.base, {state, 64}}),
      AccessKind::store, barrier.space, barrier.offset, 1);
}

void decode_barrier_test(Decoder& decoder) {
  const bool by_parity = decoder.take("parity");
  decoder.take("acquire");
  const BarrierAddress barrier = take_barrier_address(decoder, 1);
  const Slot state = decoder.temporary();
  Instruction& load = decoder.emit(load_handler(ptx::b64), ptx::b64, state, {barrier.base});
  describe_access(load, AccessKind::load, barrier.space, barrier.offset, 1);
  load.is_strong = load.acquires = true;
  Instruction& test =
      decoder.emit(test_barrier_phase, ptx::pred, decoder.result(),
                   {barrier.base, {state, 64}, decoder.source(2, by_parity ? ptx::u32 : ptx::b64)});
  test.offset = barrier.offset;
  test.mode = by_parity ? 1 : 0;
}

}  // namespace

void decode_mbarrier(Decoder& decoder) {
  require(decoder.take("b64"));
  decoder.take_any({"cta", "cluster"});
  if (decoder.take("init")) return decode_barrier_init(decoder);
  if (decoder.take("test_wait")) return decode_barrier_test(decoder);
  if (decoder.take("inval")) {
    decoder.take_space();
  } else if (decoder.take("pending_count")) {
    const Scalar pending = [](const Instruction& /*in*/, const Operands& x) -> Word {
      return barrier_state(x[0]).pending;
    };
    decoder.emit_plain(pending, ptx::b64, 1);
  } else {
    const bool drops = decoder.take_one({"arrive", "arrive_drop"}) != 0;
    decoder.take("noComplete");
    decoder.take("release");
    const BarrierAddress barrier = take_barrier_address(decoder, 1);
    const Source count =
        decoder.operand_count() > 2 ? decoder.source(2, ptx::u32) : decoder.constant(1);
    emit_arrival(decoder, barrier, decoder.result(), count, drops);
  }
}

void decode_arrival_of_copies(Decoder& decoder) {
  require(decoder.take("arrive") && decoder.take("b64"));
  const BarrierAddress barrier = take_barrier_address(decoder, 0);
  decoder.emit(tie_copies_to_barrier, Type{}, discard_slot, {barrier.base}).offset = barrier.offset;
  // Without `.noinc`, the barrier first expects one more arrival, so the count ends as it began.
  emit_arrival(decoder, barrier, decoder.temporary(),
               decoder.constant(decoder.take("noinc") ? 1 : 0), false);
}

}  // namespace sim
