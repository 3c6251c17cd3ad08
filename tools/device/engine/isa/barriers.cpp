// Barriers of a block or a cluster, and what else makes whole warps wait.
#include "engine/device.hpp"
#include "engine/isa/instruction_set.hpp"

namespace sim {
namespace {

/// The sources are in the order of `GateOperand`.
void emit_gate(Decoder& decoder, Gate gate, Source number = {}, Source count = {}, Source vote = {},
               Slot result = discard_slot) {
  Instruction& instruction = decoder.emit(Handler{}, ptx::u32, result, {vote, number, count});
  instruction.control = Control::gate;
  instruction.flow = Flow::decide;
  instruction.mode = static_cast<std::uint8_t>(gate);
}

void decode_cluster_barrier(Decoder& decoder) {
  if (decoder.take("arrive")) {
    decoder.take("release");
    return emit_gate(decoder,
                     decoder.take("relaxed") ? Gate::cluster_arrive_relaxed : Gate::cluster_arrive);
  }
  require(decoder.take("wait"));
  decoder.take("acquire");
  emit_gate(decoder, Gate::cluster_wait);
  const Handler acquire = [](Warp& warp, const Instruction& /*instruction*/, Lanes /*lanes*/) {
    warp.core->tell<&Observer::on_cluster_wait>(warp);
  };
  decoder.emit(acquire, Type{}, discard_slot, {});
}

/// `d, barrier[, count], vote`.
void decode_barrier_vote(Decoder& decoder) {
  const std::uint8_t result = decoder.take_one({"", "popc", "and", "or"});
  const Type type = decoder.take_type();
  const Source vote = decoder.source(decoder.operand_count() - 1, ptx::pred);
  if (decoder.operand_count() == 4) {
    constexpr std::array gates{Gate::named_sync, Gate::named_count, Gate::named_all,
                               Gate::named_any};
    return emit_gate(decoder, gates[result], decoder.source(1, ptx::u32),
                     decoder.source(2, ptx::u32), vote, decoder.result());
  }
  Instruction& instruction = decoder.emit(Handler{}, type, decoder.result(), {vote});
  instruction.control = Control::barrier;
  instruction.flow = Flow::decide;
  instruction.mode = result;
}

void decode_barrier(Decoder& decoder) {
  if (decoder.take("warp")) {
    require(decoder.take("sync"));
    decoder.emit(Control::collective, {decoder.source(0, ptx::b32)});
    return;
  }
  decoder.take("aligned");
  if (decoder.take("cluster")) return decode_cluster_barrier(decoder);
  decoder.take("cta");
  if (decoder.take("red")) return decode_barrier_vote(decoder);
  const bool waits = decoder.take_one({"arrive", "sync"}) != 0;
  if (waits && decoder.operand_count() == 1) {
    decoder.emit(Control::barrier);
    return;
  }
  emit_gate(decoder, waits ? Gate::named_sync : Gate::named_arrive, decoder.source(0, ptx::u32),
            decoder.source(1, ptx::u32));
}

void decode_register_limit(Decoder& decoder) {
  require(decoder.take("sync") && decoder.take("aligned") && decoder.take("u32"));
  const bool raises = decoder.take_one({"dec", "inc"}) != 0;
  emit_gate(decoder, raises ? Gate::more_registers : Gate::fewer_registers, {},
            decoder.source(0, ptx::u32));
}

/// A launch starts here only when the one before it has ended.
void decode_grid_dependency(Decoder& decoder) { decoder.take_one({"launch_dependents", "wait"}); }

}  // namespace

OpcodeFamily barriers() {
  return {"Barriers of blocks and clusters",
          {{"bar", decode_barrier},
           {"barrier", decode_barrier},
           {"griddepcontrol", decode_grid_dependency},
           {"setmaxnreg", decode_register_limit}}};
}

}  // namespace sim
