// Between memory and fragments, with the requests that an H100 makes for it.
#include "engine/isa/access_decoding.hpp"
#include "engine/isa/instruction_set.hpp"
#include "engine/isa/lanewise.hpp"
#include "engine/isa/matrix_collectives.hpp"
#include "engine/isa/matrix_decoding.hpp"
#include "engine/isa/memory_access.hpp"

namespace sim {
namespace {

using ops::Word;

struct Tile {
  Space space;
  Source base;
  std::uint64_t offset;
  Source stride;  ///< In cells.
  bool by_rows;
};

void emit_matrix_access(Decoder& decoder, AccessKind kind, Space space, Source address,
                        std::uint64_t offset, Type type, std::span<const Slot> slots) {
  const bool loads = kind == AccessKind::load;
  std::vector<Source> sources{address};
  if (!loads) {
    for (const Slot slot : slots) sources.push_back({slot, type.bits});
  }
  Instruction& access = decoder.emit(loads ? load_handler(type) : store_handler(type), type,
                                     slots.first(loads ? slots.size() : 0), sources);
  describe_access(access, kind, space, offset, slots.size());
  access.carrier = Carrier::matrix;
}

/// One access for each run, or for each cell if runs lie across the lines of memory.
void emit_tile_accesses(Decoder& decoder, AccessKind kind, const Tile& tile,
                        const FragmentLayout& layout, std::span<const Slot> slots) {
  const bool runs_along = layout.lines_are_rows == tile.by_rows;
  const unsigned cells = runs_along ? layout.run : 1;
  const std::size_t registers = cells * layout.type.bits / layout.register_bits();
  const Slot address = decoder.temporary();
  for (unsigned element = 0; element < layout.patches() * layout.run; element += cells) {
    LaneValues places;
    for (unsigned lane = 0; lane < warp_size; ++lane) {
      auto [line, along] = layout.position(element / layout.run, lane);
      along += element % layout.run;
      if (!runs_along) std::swap(line, along);
      places[lane] = ((Word{line} << 32) + along) * layout.type.bytes();
    }
    decoder.emit(Operator::address_in_tile, ptx::u64, address,
                 {tile.base, tile.stride, {decoder.builder().lane_constants(places), 64}});
    emit_matrix_access(decoder, kind, tile.space, {address, 64}, tile.offset,
                       layout.register_bits() == 64 ? ptx::b64 : ptx::b32,
                       slots.subspan(element / cells * registers, registers));
  }
}

void emit_fragment_move(Decoder& decoder, Fragment from, Fragment to) {
  emit_matrix_operation(decoder, move_fragment, {std::move(from), {}, {}, std::move(to)});
}

constexpr Type matrix_cell{ptx::Family::bits, 16};

/// Matrices of 8 x 8, one below the other, each in a register of its own.
Fragment stacked_matrices(std::span<const Slot> slots, bool is_transposed) {
  Fragment stack{
      matrix_cell, static_cast<unsigned>(8 * slots.size()), 8, {slots.begin(), slots.end()}, {}};
  for (const Slot& slot : slots) {
    const Fragment one = FragmentLayout{matrix_cell, 8, 8, 2, !is_transposed}.in_slots({&slot, 1});
    stack.cells.insert(stack.cells.end(), one.cells.begin(), one.cells.end());
  }
  return stack;
}

}  // namespace

void decode_tile_access(Decoder& decoder, AccessKind kind) {
  const bool loads = kind == AccessKind::load;
  const auto role = MatrixRole{decoder.take_one({"a", "b", loads ? "c" : "d"})};
  const bool by_rows = decoder.take_one({"col", "row"}) != 0;
  const FragmentLayout layout =
      fragment_layout(take_matrix_shape(decoder), role, take_cell_type(decoder));
  require(layout.patches() != 0);
  const bool runs_along = layout.lines_are_rows == by_rows;
  const unsigned line_cells = runs_along ? layout.length : layout.lines;
  const Space space = decoder.take_space();
  const ptx::Operand& address = address_operand(decoder, loads ? 1 : 0);
  const Tile tile{
      space, base_of(decoder, address, space), address.value,
      decoder.operand_count() > 2 ? decoder.source(2, ptx::u32) : decoder.constant(line_cells),
      by_rows};

  Instruction& meeting =
      emit_matrix_collective(decoder, gather_warp_at_tile, {tile.base, tile.stride});
  meeting.type = layout.type;
  describe_access(meeting, kind, space, tile.offset, line_cells);

  const std::vector<Slot> slots =
      loads ? spare_slots(decoder, layout.registers()) : fragment_sources(decoder, 1, layout);
  if (runs_along || layout.type.bits >= 32) {
    emit_tile_accesses(decoder, kind, tile, layout, slots);
  } else {
    // Narrow cells are moved in whole words, and change lanes on the way.
    const FragmentLayout in_memory = crosswise(layout);
    const std::vector<Slot> words = spare_slots(decoder, layout.registers());
    if (!loads) emit_fragment_move(decoder, layout.in_slots(slots), in_memory.in_slots(words));
    emit_tile_accesses(decoder, kind, tile, in_memory, words);
    if (loads) emit_fragment_move(decoder, in_memory.in_slots(words), layout.in_slots(slots));
  }
  if (loads) emit_fragment_result(decoder, slots);
}

/// Eight lanes for each matrix move a row of 16 bytes each. The other lanes' addresses mean
/// nothing.
void decode_matrix_rows(Decoder& decoder) {
  const bool loads = decoder.opcode() == "ldmatrix";
  require(decoder.take("sync") && decoder.take("aligned") && decoder.take("m8n8") &&
          decoder.take("b16"));
  const unsigned matrices = 1U << decoder.take_one({"x1", "x2", "x4"});
  const Space space = decoder.take_space();
  const ptx::Operand& address = address_operand(decoder, loads ? 1 : 0);
  const Source base = base_of(decoder, address, space);
  std::vector<Instruction>& code = decoder.builder().function().code;
  emit_matrix_collective(decoder, gather_warp);

  Fragment rows{matrix_cell, 8 * matrices, 8, spare_slots(decoder, 4), {}};
  for (unsigned cell = 0; cell < 64 * matrices; ++cell) {
    rows.cells.push_back({rows.slots[cell % 8 / 2], static_cast<std::uint8_t>(cell / 8),
                          static_cast<std::uint8_t>(cell % 2 * 16)});
  }
  const std::vector<Slot> slots =
      loads ? spare_slots(decoder, matrices)
            : fragment_sources(decoder, 1, {matrix_cell, 8 * matrices, 8, 2});
  const Fragment stack = stacked_matrices(slots, decoder.take("trans"));
  if (!loads) emit_fragment_move(decoder, stack, rows);

  LaneValues has_row{};
  std::fill_n(has_row.low.begin(), 8 * matrices, 1);
  const Slot takes_part = decoder.temporary();
  emit_copy(decoder, takes_part, decoder.constant(0));
  code.back().guard = discard_slot;  // So it stays 0 if the statement's own guard fails.
  emit_copy(decoder, takes_part, {decoder.builder().lane_constants(has_row), 1});
  emit_matrix_access(decoder, loads ? AccessKind::load : AccessKind::store, space, base,
                     address.value, ptx::b32, rows.slots);
  code.back().guard = takes_part;
  code.back().guard_negated = false;
  if (!loads) return;
  emit_fragment_move(decoder, rows, stack);
  emit_fragment_result(decoder, slots);
}

void decode_move_matrix(Decoder& decoder) {
  require(decoder.take("sync") && decoder.take("aligned") && decoder.take("m8n8") &&
          decoder.take("trans") && decoder.take("b16"));
  const std::vector<Slot> from = fragment_sources(decoder, 1, {matrix_cell, 8, 8, 2});
  const std::vector<Slot> to = spare_slots(decoder, 1);
  emit_fragment_move(decoder, stacked_matrices(from, false), stacked_matrices(to, true));
  emit_fragment_result(decoder, to);
}

}  // namespace sim
