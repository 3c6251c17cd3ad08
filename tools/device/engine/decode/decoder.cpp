#include "engine/decode/decoder.hpp"

#include <algorithm>

#include "engine/addresses.hpp"
#include "engine/grid.hpp"
#include "engine/vectors.hpp"
#include "ptx/operands.hpp"

namespace sim {

using Kind = ptx::Operand::Kind;

void require(bool is_supported) {
  if (!is_supported) throw Unsupported("");
}

Decoder::Decoder(FunctionBuilder& builder, const ptx::Statement& statement)
    : builder_(builder), statement_(statement), modifiers_(statement.modifiers) {
  common_.site = builder.site_at(statement.location);
  common_.ptx_line = statement.line;
  common_.reaches_cluster = has("shared::cluster");
}

void Decoder::read_guard() {
  if (statement_.guard.empty()) return;
  const std::optional<Symbol> guard = builder_.find(statement_.guard, statement_.scope);
  require(guard && guard->kind == Symbol::Kind::reg);
  common_.guard = guard->slot;
  common_.guard_negated = statement_.guard_negated;
}

void Decoder::finish() const { require(modifiers_.empty()); }

bool Decoder::has(std::string_view modifier) const {
  return std::ranges::find(modifiers_, modifier) != modifiers_.end();
}

bool Decoder::take(std::string_view modifier) {
  const auto found = std::ranges::find(modifiers_, modifier);
  if (found == modifiers_.end()) return false;
  modifiers_.erase(found);
  return true;
}

std::optional<std::uint8_t> Decoder::take_any(std::initializer_list<std::string_view> choices) {
  std::uint8_t index = 0;
  for (const std::string_view choice : choices) {
    if (take(choice)) return index;
    ++index;
  }
  return std::nullopt;
}

std::uint8_t Decoder::take_first(std::initializer_list<std::string_view> choices) {
  const auto first = std::ranges::find_first_of(modifiers_, choices);
  require(first != modifiers_.end());
  const std::string_view found = *first;
  modifiers_.erase(first);
  return std::ranges::find(choices, found) - choices.begin();
}

std::uint8_t Decoder::take_one(std::initializer_list<std::string_view> choices) {
  const std::optional<std::uint8_t> index = take_any(choices);
  require(index.has_value());
  return *index;
}

void Decoder::take_prefixed(std::string_view prefix) {
  std::erase_if(modifiers_,
                [&](std::string_view modifier) { return modifier.starts_with(prefix); });
}

Type Decoder::take_type() {
  for (const std::string_view modifier : modifiers_) {
    if (const std::optional<Type> type = ptx::type_named(modifier)) {
      require(type->bits <= 64);
      take(modifier);
      return *type;
    }
  }
  throw Unsupported("");
}

bool Decoder::has_float_type() const {
  return std::ranges::any_of(modifiers_, [](std::string_view modifier) {
    return ptx::type_named(modifier).value_or(Type{}).is_float();
  });
}

Space Decoder::take_space() {
  for (const std::string_view modifier : modifiers_) {
    if (const std::optional<Space> space = ptx::space_named(modifier)) {
      take(modifier);
      return *space;
    }
  }
  return Space::generic;
}

const ptx::Operand& Decoder::operand(std::size_t index) const {
  require(index < operand_count());
  return statement_.operands[index];
}

std::span<const ptx::Operand> Decoder::parts(std::size_t index) const {
  const ptx::Operand& whole = operand(index);
  if (whole.kind != Kind::vector && whole.kind != Kind::pair) return {&whole, 1};
  require(!whole.items.empty());
  return whole.items;
}

std::optional<Symbol> Decoder::symbol(const ptx::Operand& operand) {
  if (operand.name.empty()) return std::nullopt;
  return builder_.find(operand.name, statement_.scope);
}

const ptx::Label& Decoder::label(std::string_view name) const {
  return builder_.label(name, statement_.scope);
}

/// Even with `-G`, arithmetic on a variable that is certainly unset is folded: to one particular
/// NaN, or for an integer's product, mask or shift, to all zeros or all ones.
bool Decoder::stands_for_unset(std::uint64_t literal, Type type) const {
  const std::set<Site>& uses = builder_.unset_uses();
  if (uses.empty()) return false;
  if (literal == (type.bits == 64 ? 0x7ff8ULL << 48 : 0x7fc00000)) return true;
  const std::uint64_t ones = low_bits(type.bits);
  return opcode() == "mov" && !type.is_float() && uses.contains(common_.site) &&
         (literal == 0 || (literal & ones) == ones);
}

Source Decoder::source(const ptx::Operand& operand, Type type) {
  if (operand.kind == Kind::vector && operand.items.size() == 1)
    return source(operand.items[0], type);
  if (operand.kind != Kind::name) {
    require(operand.kind == Kind::integer || operand.kind == Kind::float32 ||
            operand.kind == Kind::float64);
    const std::uint64_t bits = ptx::literal_bits(operand, type);
    const Source literal{builder_.constant(bits), type.bits};
    if (!stands_for_unset(bits, type)) return literal;
    const Slot marked = temporary();
    emit(Operator::copy_64, type, marked, {literal, {builder_.add_registers(1, true), type.bits}});
    return {marked, type.bits};
  }
  const std::optional<Symbol> named = symbol(operand);
  if (!named)
    return {primitives().emit_special_register(*this, operand.name, discard_slot), type.bits};
  if (named->kind != Symbol::Kind::reg) return address_of(*named, operand.value);
  require(operand.value == 0);
  if (!operand.negated) return {named->slot, type.bits};
  const Slot negated = temporary();
  emit(Operator::xor_32, type, negated, {{named->slot, 1}, constant(1)});
  return {negated, 1};
}

/// A function is decoded once, for all the kernels that call it.
Source Decoder::shared_address_in_launch(std::uint32_t number, std::uint64_t offset) {
  const Handler handler = [](Warp& warp, const Instruction& instruction, Lanes lanes) {
    broadcast(warp.result(instruction),
              instruction.offset + warp.grid->shared_arrays[instruction.target].skew, lanes);
  };
  const Slot address = temporary();
  Instruction& instruction = emit(handler, ptx::u64, address, {});
  instruction.offset = addresses::shared_address(number) + offset;
  instruction.target = number;
  instruction.operation = Operator::read_fixed;
  return {address, 64};
}

Source Decoder::address_of(const Symbol& symbol, std::uint64_t offset) {
  switch (symbol.kind) {
    case Symbol::Kind::fixed_address:
      if (builder_.kernel() == nullptr && builder_.program().places_shared_arrays() &&
          symbol.value >> 32 == 0) {
        return shared_address_in_launch(addresses::shared_variable(symbol.value), offset);
      }
      return constant(symbol.value + offset);
    case Symbol::Kind::kernel_parameter:
      return constant(builder_.kernel()->parameter_memory->address + symbol.value + offset);
    case Symbol::Kind::local:
      return {primitives().emit_local_address(*this, symbol.value + offset), 64};
    default: throw Unsupported("the address of a call's parameter");
  }
}

Slot Decoder::result(const ptx::Operand& operand) {
  if (operand.kind == Kind::vector && operand.items.size() == 1) return result(operand.items[0]);
  if (operand.name == "_") return temporary();
  const std::optional<Symbol> named = symbol(operand);
  require(operand.kind == Kind::name && named && named->kind == Symbol::Kind::reg);
  return named->slot;
}

Instruction& Decoder::emit(Handler handler, Type type, std::span<const Slot> results,
                           std::span<const Source> sources) {
  require(results.size() <= Instruction::most_results &&
          sources.size() <= Instruction::most_sources);
  Instruction& instruction = builder_.function().code.emplace_back(common_);
  instruction.execute = handler;
  instruction.type = instruction.source_type = type;
  instruction.result_count = static_cast<std::uint8_t>(results.size());
  instruction.source_count = static_cast<std::uint8_t>(sources.size());
  std::ranges::copy(results, instruction.results.begin());
  std::ranges::copy(sources, instruction.sources.begin());
  return instruction;
}

Instruction& Decoder::emit(Handler handler, Type type, Slot result,
                           std::initializer_list<Source> sources) {
  return emit(handler, type, std::span(&result, result == discard_slot ? 0 : 1),
              std::span(sources));
}

Instruction& Decoder::emit(Scalar scalar, Type type, Slot result,
                           std::initializer_list<Source> sources) {
  Instruction& instruction = emit(primitives().lane_by_lane, type, result, sources);
  instruction.scalar = scalar;
  return instruction;
}

Instruction& Decoder::emit(Operator operation, Type type, Slot result,
                           std::initializer_list<Source> sources) {
  return use(emit(Handler{}, type, result, sources), operation);
}

Instruction& Decoder::emit(Control control, std::initializer_list<Source> sources) {
  Instruction& instruction = emit(Handler{}, Type{}, discard_slot, sources);
  instruction.control = control;
  instruction.flow = Flow::decide;
  return instruction;
}

}  // namespace sim
