#include "engine/isa/bulk_copies.hpp"

#include "engine/async_proxy.hpp"
#include "engine/isa/access_decoding.hpp"
#include "engine/isa/bulk_transfer.hpp"
#include "engine/isa/instruction_set.hpp"
#include "engine/isa/mbarriers.hpp"
#include "engine/isa/memory_access.hpp"
#include "engine/tensor_map.hpp"

namespace sim {
namespace {

Source whole_address(Decoder& decoder, std::size_t index, Space space) {
  const ptx::Operand& address = decoder.operand(index);
  require(address.kind == ptx::Operand::Kind::address);
  const Source base = base_of(decoder, address, space);
  if (address.value == 0) return base;
  const Slot sum = decoder.temporary();
  decoder.emit(for_width(base.bits, Operator::add_32, Operator::add_64), ptx::u64, sum,
               {base, decoder.constant(address.value)});
  return {sum, base.bits};
}

/// Copies of them, since a register that a piece names is never tidied.
std::vector<Source> take_coordinates(Decoder& decoder, std::size_t index, unsigned rank) {
  std::vector<Source> copies;
  if (rank == 0) return copies;
  const std::vector<ptx::Operand>& items = decoder.operand(index).items;
  require(items.size() == 1);
  const std::span<const ptx::Operand> written =
      items[0].kind == ptx::Operand::Kind::vector ? items[0].items : items;
  require(written.size() == rank);
  for (const ptx::Operand& coordinate : written) {
    copies.push_back({decoder.temporary(), 32});
    emit_copy(decoder, copies.back().slot, decoder.source(coordinate, ptx::s32));
  }
  return copies;
}

/// By `TensorType`. Cells of one byte have no atomics.
std::vector<Type> types_of_tensors() {
  std::vector<Type> types;
  for (const char* name :
       {"u8", "u8", "u32", "s32", "u64", "s64", "f16", "f32", "f64", "bf16", "f32", "u8", "u8"})
    types.push_back(ptx::type_named(name).value_or(Type{}));
  return types;
}

/// @param reduced the types on which a reduction may have to work
void add_bulk_pieces(Decoder& decoder, Instruction& copy, std::span<const Source> coordinates,
                     std::span<const Type> reduced) {
  std::vector<Instruction>& pieces = decoder.builder().function().pieces;
  copy.target = pieces.size();
  Instruction blank;
  blank.site = copy.site;
  blank.ptx_line = copy.ptx_line;
  const Source address{decoder.temporary(), 64};
  const Source data{decoder.temporary(), 64};

  pieces.emplace_back(blank).source_count = coordinates.size();
  std::ranges::copy(coordinates, pieces.back().sources.begin());
  describe_delivery(pieces.emplace_back(blank), address, data);

  const bool loads = copy.access == AccessKind::load;
  const auto add_access = [&](Handler handler, Type type, unsigned elements) -> Instruction& {
    Instruction& piece = pieces.emplace_back(blank);
    piece.execute = handler;
    piece.type = type;
    piece.sources = {address, loads ? Source{} : data};
    piece.source_count = loads ? 1 : 2;
    piece.results = {loads ? data.slot : discard_slot};
    piece.result_count = loads ? 1 : 0;
    piece.carrier = Carrier::bulk_copy;
    describe_access(piece, copy.access, Space::global, 0, elements);
    return piece;
  };
  for (const Type& type : reduced) {
    const bool exists = type.bits > 8 && (!type.is_float() || copy.atomic == AtomicOperation::add);
    Instruction& atomic = add_access(exists ? atomic_handler(copy.atomic, type) : nullptr, type, 1);
    atomic.atomic = copy.atomic;
    atomic.is_strong = true;
    atomic.flush_to_zero = TensorType(&type - reduced.data()) == TensorType::f32_flushed;
  }
  for (unsigned bytes = 1; reduced.empty() && bytes <= bulk::widest_access; bytes *= 2)
    add_access(loads ? bulk::load_piece : bulk::store_piece, {ptx::Family::bits, 8}, bytes);
}

void decode_bulk_start(Decoder& decoder, unsigned rank) {
  const bool loads = decoder.take_one({"bulk_group", "mbarrier::complete_tx::bytes"}) != 0;
  const Space other_side = decoder.take("global") ? Space::global : decoder.take_space();
  require(decoder.take_space() == Space::shared &&
          (other_side == Space::global || (other_side == Space::shared && loads && rank == 0)));
  AccessKind kind = loads ? AccessKind::load : AccessKind::store;
  AtomicOperation operation = AtomicOperation::add;
  std::vector<Type> reduced;
  if (!loads && decoder.take("reduce")) {
    kind = AccessKind::atomic;
    operation =
        AtomicOperation{decoder.take_one({"add", "inc", "dec", "min", "max", "and", "or", "xor"})};
    decoder.take("noftz");
    reduced = rank != 0 ? types_of_tensors() : std::vector{decoder.take_type()};
  }

  const std::size_t global = loads ? 1 : 0;
  std::size_t next = 2;
  std::array<Source, Instruction::most_sources> sources{};
  sources[bulk::shared_address] = whole_address(decoder, 1 - global, Space::shared);
  sources[bulk::global_address_or_map] = whole_address(decoder, global, other_side);
  if (rank == 0) sources[bulk::size] = decoder.source(next++, ptx::u32);
  if (loads) sources[bulk::barrier] = whole_address(decoder, next++, Space::shared);
  const bool is_multicast = decoder.take("multicast::cluster");
  if (is_multicast) sources[bulk::multicast_mask] = decoder.source(next, {ptx::Family::bits, 16});
  const std::vector<Source> coordinates = take_coordinates(decoder, global, rank);

  Instruction& copy =
      decoder.emit(bulk::start_copies, Type{}, std::span<const Slot>(),
                   std::span(sources).first(bulk::multicast_mask + (is_multicast ? 1 : 0)));
  copy.space = other_side;
  copy.mode = rank;
  copy.access = kind;
  copy.atomic = operation;
  add_bulk_pieces(decoder, copy, coordinates, reduced);
}

}  // namespace

void decode_bulk_copy(Decoder& decoder) {
  if (decoder.take("commit_group")) return emit_async_step(decoder, AsyncStep::commit_stores);
  if (decoder.take("wait_group")) {
    decoder.take("read");
    return emit_async_step(decoder, AsyncStep::await_stores, decoder.operand(0).value);
  }
  const unsigned rank =
      decoder.take("tensor") ? 1 + decoder.take_one({"1d", "2d", "3d", "4d", "5d"}) : 0;
  decoder.take("tile");
  skip_cache_hints(decoder);
  if (!decoder.take("prefetch")) return decode_bulk_start(decoder, rank);
  decoder.take_space();
}

}  // namespace sim
