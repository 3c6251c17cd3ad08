// A tensor-core instruction becomes several: plain loads and stores, which every check sees as
// such, and steps for the whole warp between them.
#include "engine/isa/instruction_set.hpp"
#include "engine/isa/matrix_collectives.hpp"
#include "engine/isa/matrix_decoding.hpp"
#include "engine/isa/warpgroup_products.hpp"

namespace sim {
namespace {

/// `d, a, b, c`.
void emit_product(Decoder& decoder, MatrixShape shape, Type d, Type a, Type b, Type c) {
  const bool saturates = decoder.take("satfinite");
  require(a.bits == b.bits && (!saturates || !a.is_float()));
  require(shape.k * a.bits == 128 || shape.k * a.bits == 256);
  const auto source = [&](std::size_t index, MatrixRole role, Type type) {
    const FragmentLayout layout = fragment_layout(shape, role, type);
    return layout.in_slots(fragment_sources(decoder, index, layout));
  };
  const FragmentLayout result = fragment_layout(shape, MatrixRole::accumulator, d);
  const std::vector<Slot> slots = spare_slots(decoder, result.registers());
  emit_matrix_operation(decoder, multiply_fragments,
                        {source(1, MatrixRole::a, a), source(2, MatrixRole::b, b),
                         source(3, MatrixRole::accumulator, c), result.in_slots(slots)})
      .saturate = saturates;
  emit_fragment_result(decoder, slots);
}

void emit_product_of_four_types(Decoder& decoder, MatrixShape shape) {
  const Type d = take_cell_type(decoder);
  const Type a = take_cell_type(decoder);
  const Type b = take_cell_type(decoder);
  const Type c = take_cell_type(decoder);
  if (a == ptx::f64) decoder.take("rn");
  emit_product(decoder, shape, d, a, b, c);
}

void decode_mma(Decoder& decoder) {
  require(decoder.take("sync") && decoder.take("aligned") && decoder.take("row") &&
          decoder.take("col"));
  emit_product_of_four_types(decoder, take_matrix_shape(decoder));
}

void decode_wmma(Decoder& decoder) {
  require(decoder.take("sync"));
  decoder.take("aligned");
  if (decoder.take("load")) return decode_tile_access(decoder, AccessKind::load);
  if (decoder.take("store")) return decode_tile_access(decoder, AccessKind::store);
  require(decoder.take("mma"));
  // A fragment is laid out alike whether it was loaded by rows or by columns.
  for (int factor = 0; factor < 2; ++factor) decoder.take_one({"row", "col"});
  const MatrixShape shape = take_matrix_shape(decoder);
  if (decoder.has("s32") || decoder.has("bf16") || decoder.has("tf32") || decoder.has("f64"))
    return emit_product_of_four_types(decoder, shape);
  const Type d = take_cell_type(decoder);
  emit_product(decoder, shape, d, ptx::f16, ptx::f16, take_cell_type(decoder));
}

}  // namespace

MatrixShape take_matrix_shape(Decoder& decoder) {
  constexpr std::array<MatrixShape, 10> shapes{{{16, 16, 16},
                                                {32, 8, 16},
                                                {8, 32, 16},
                                                {16, 16, 8},
                                                {8, 8, 4},
                                                {8, 8, 16},
                                                {16, 8, 4},
                                                {16, 8, 8},
                                                {16, 8, 16},
                                                {16, 8, 32}}};
  return shapes[decoder.take_one({"m16n16k16", "m32n8k16", "m8n32k16", "m16n16k8", "m8n8k4",
                                  "m8n8k16", "m16n8k4", "m16n8k8", "m16n8k16", "m16n8k32"})];
}

Type take_cell_type(Decoder& decoder) {
  // Wherever tf32 appears, the other types are f32.
  return decoder.take("tf32") ? ptx::f32 : decoder.take_type();
}

std::vector<Slot> spare_slots(Decoder& decoder, unsigned count) {
  std::vector<Slot> slots;
  while (slots.size() < count) slots.push_back(decoder.temporary());
  return slots;
}

std::vector<Slot> fragment_sources(Decoder& decoder, std::size_t index,
                                   const FragmentLayout& layout) {
  require(decoder.parts(index).size() >= layout.registers());
  std::vector<Slot> slots;
  for (const ptx::Operand& part : decoder.parts(index).first(layout.registers())) {
    const Source value = decoder.source(part, layout.register_bits() == 64 ? ptx::b64 : ptx::b32);
    slots.push_back(value.slot < constant_slot ? value.slot : decoder.temporary());
    if (slots.back() != value.slot) emit_copy(decoder, slots.back(), value);
  }
  return slots;
}

void emit_fragment_result(Decoder& decoder, std::span<const Slot> slots) {
  const std::span<const ptx::Operand> parts = decoder.parts(0);
  for (std::size_t index = 0; index < parts.size(); ++index)
    emit_copy(decoder, decoder.result(parts[index]), {slots[index % slots.size()], 64});
}

Instruction& emit_matrix_collective(Decoder& decoder, Collective work,
                                    std::vector<Source> sources) {
  sources.push_back(decoder.constant(all_lanes));
  Instruction& instruction = decoder.emit(Handler{}, Type{}, std::span<const Slot>(), sources);
  instruction.control = Control::collective;
  instruction.collective = work;
  instruction.carrier = Carrier::matrix;
  return instruction;
}

Instruction& emit_matrix_operation(Decoder& decoder, Collective work, MatrixOperation operation) {
  std::vector<MatrixOperation>& operations = decoder.builder().function().matrix_operations;
  Instruction& instruction = emit_matrix_collective(decoder, work);
  instruction.target = operations.size();
  operations.push_back(std::move(operation));
  return instruction;
}

OpcodeFamily matrix_operations() {
  return {"Tensor cores (half, bfloat16, tf32, double, 8-bit integers)",
          {{"ldmatrix", decode_matrix_rows},
           {"mma", decode_mma},
           {"movmatrix", decode_move_matrix},
           {"stmatrix", decode_matrix_rows},
           {"wgmma", decode_wgmma},
           {"wmma", decode_wmma}}};
}

}  // namespace sim
