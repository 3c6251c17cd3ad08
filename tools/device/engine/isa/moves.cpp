#include "engine/addresses.hpp"
#include "engine/clusters.hpp"
#include "engine/device.hpp"
#include "engine/isa/instruction_set.hpp"
#include "engine/isa/lanewise.hpp"

namespace sim {
namespace {

using ops::Word;

void decode_move(Decoder& decoder) {
  const Type type = decoder.take_type();
  const std::span<const ptx::Operand> results = decoder.parts(0);
  const std::span<const ptx::Operand> sources = decoder.parts(1);
  const std::size_t count = std::max(results.size(), sources.size());
  if (count == 1) {
    const Slot result = decoder.result();
    const bool is_special = sources[0].name.starts_with('%') && !decoder.symbol(sources[0]);
    const Source value = is_special
                             ? Source{emit_special_register(decoder, sources[0].name, result)}
                             : decoder.source(1, type);
    if (value.slot != result) emit_copy(decoder, result, value);
    return;
  }

  require((count == 2 || count == 4) && std::min(results.size(), sources.size()) == 1 &&
          type.bits >= 8 * count);
  const Type part{ptx::Family::bits, static_cast<std::uint8_t>(type.bits / count)};
  Source whole = results.size() > 1 ? decoder.source(1, type) : decoder.constant(0);
  for (unsigned index = 0; index < count; ++index) {
    if (results.size() > 1) {
      emit_extract(decoder, decoder.result(results[index]), whole, index * part.bytes(), part);
      continue;
    }
    const Slot packed = index + 1 == count ? decoder.result() : decoder.temporary();
    emit_insert(decoder, packed, whole, decoder.source(sources[index], part), index * part.bytes(),
                part);
    whole = {packed, type.bits};
  }
}

/// Only shared addresses differ from their generic form.
void decode_convert_address(Decoder& decoder) {
  const bool to_generic = !decoder.take("to");
  const Space space = decoder.take_space();
  const Type type = decoder.take_type();
  require(type.bits == 64);
  const Source address = decoder.source(1, type);
  if (space != Space::shared) return emit_copy(decoder, decoder.result(), address);
  decoder.emit(to_generic ? Operator::shared_to_generic : Operator::and_64, type, decoder.result(),
               {address, decoder.constant(low_bits(32))});
}

void test_space(Warp& warp, const Instruction& instruction, Lanes lanes) {
  for (const unsigned lane : EachLane{lanes}) {
    const Word address = warp.source(instruction, 0)[lane];
    const Allocation* allocation = warp.grid->device->memory.near(address);
    Space space = allocation != nullptr ? allocation->space : Space::global;
    if (addresses::is_shared(address)) space = Space::shared;
    if (addresses::is_local(address)) space = Space::local;
    const bool is_out_of_reach = space == Space::shared && !instruction.reaches_cluster &&
                                 warp.grid->kernel->uses_cluster_memory &&
                                 rank_of_address(warp, address) != warp.block->rank;
    warp.result(instruction)[lane] = space == instruction.space && !is_out_of_reach ? 1 : 0;
  }
}

void decode_test_space(Decoder& decoder) {
  decoder.emit_plain(Handler{test_space}, ptx::u64, 1).space = decoder.take_space();
}

/// A generic address keeps its window.
void map_address(Warp& warp, const Instruction& instruction, Lanes lanes) {
  for (const unsigned lane : EachLane{lanes}) {
    const Word address = warp.source(instruction, 0)[lane];
    const bool is_shared = instruction.space == Space::shared || addresses::is_shared(address);
    const Word mapped = address_in_rank(warp, address, warp.source(instruction, 1).low[lane]);
    warp.result(instruction)[lane] = is_shared ? (address & ~low_bits(32)) | mapped : 0;
  }
}

void decode_map_address(Decoder& decoder) {
  const Type type = decoder.take_type();
  decoder
      .emit(map_address, type, decoder.result(),
            {decoder.source(1, type), decoder.source(2, ptx::u32)})
      .space = decoder.take_space();
}

void decode_rank_of_address(Decoder& decoder) {
  const Handler handler = [](Warp& warp, const Instruction& instruction, Lanes lanes) {
    for (const unsigned lane : EachLane{lanes})
      warp.result(instruction)[lane] = rank_of_address(warp, warp.source(instruction, 0).low[lane]);
  };
  decoder.take_space();
  decoder.emit_plain(handler, decoder.take_type(), 1);
}

}  // namespace

void emit_copy(Decoder& decoder, Slot result, Source value) {
  decoder
      .emit(for_width(value.bits, Operator::copy_32, Operator::copy_64), ptx::b64, result, {value})
      .flow = Flow::copy;
}

void emit_extract(Decoder& decoder, Slot result, Source word, unsigned at, Type type) {
  const Scalar scalar = [](const Instruction& in, const Operands& x) {
    return widen(x[0] >> in.mode, in.type);
  };
  Instruction& instruction = decoder.emit(scalar, type, result, {word});
  instruction.mode = static_cast<std::uint8_t>(8 * at);
  instruction.flow = Flow::rearrange;
  if (type.bits == 32 && !type.is_signed() && at % 4 == 0)
    use(instruction, at == 0 ? Operator::extend_u32 : Operator::high_word);
}

void emit_insert(Decoder& decoder, Slot result, Source word, Source value, unsigned at, Type type) {
  const Scalar scalar = [](const Instruction& in, const Operands& x) {
    const Word field = low_bits(in.type.bits) << in.mode;
    return (x[0] & ~field) | ((x[1] << in.mode) & field);
  };
  Instruction& instruction = decoder.emit(scalar, type, result, {word, value});
  instruction.mode = static_cast<std::uint8_t>(8 * at);
  instruction.flow = Flow::rearrange;
  instruction.data_sources = 2;
  if (type.bits == 32 && at % 4 == 0)
    use(instruction, at == 0 ? Operator::with_low_word : Operator::with_high_word);
}

Slot emit_local_address(Decoder& decoder, std::uint64_t address_in_frame) {
  const Handler handler = [](Warp& warp, const Instruction& instruction, Lanes lanes) {
    broadcast(warp.result(instruction),
              addresses::frame_address(warp.frame->number) + instruction.offset, lanes);
  };
  const Slot address = decoder.temporary();
  Instruction& instruction = decoder.emit(handler, ptx::u64, address, {});
  instruction.offset = address_in_frame;
  instruction.operation = Operator::read_fixed;
  return address;
}

OpcodeFamily moves() {
  return {"Moves and addresses",
          {{"cvta", decode_convert_address},
           {"getctarank", decode_rank_of_address},
           {"isspacep", decode_test_space},
           {"mapa", decode_map_address},
           {"mov", decode_move}}};
}

}  // namespace sim
