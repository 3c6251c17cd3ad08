/// @file
/// Reads one statement and emits its instructions. A modifier that nobody takes makes the
/// statement unsupported, so none is ever ignored by accident.
#pragma once

#include <initializer_list>
#include <optional>
#include <span>

#include "engine/decode/function_builder.hpp"

namespace sim {

/// Throws `Unsupported` unless the statement has a form that the caller implements.
void require(bool is_supported);

/// One of the two, by the width of the type.
constexpr Operator for_width(unsigned bits, Operator narrow, Operator wide) {
  return bits <= 32 ? narrow : wide;
}

class Decoder {
 public:
  Decoder(FunctionBuilder& builder, const ptx::Statement& statement);
  void read_guard();
  void finish() const;

  [[nodiscard]] std::string_view opcode() const { return statement_.opcode; }
  [[nodiscard]] bool is_guarded() const { return common_.guard != discard_slot; }
  [[nodiscard]] bool has(std::string_view modifier) const;
  bool take(std::string_view modifier);
  /// The place in `choices` of the one that is there.
  std::optional<std::uint8_t> take_any(std::initializer_list<std::string_view> choices);
  std::uint8_t take_one(std::initializer_list<std::string_view> choices);
  /// The same for the one that the statement has first, where it may have several.
  std::uint8_t take_first(std::initializer_list<std::string_view> choices);
  void take_prefixed(std::string_view prefix);
  Type take_type();
  [[nodiscard]] bool has_float_type() const;
  Space take_space();

  [[nodiscard]] std::size_t operand_count() const { return statement_.operands.size(); }
  [[nodiscard]] const ptx::Operand& operand(std::size_t index) const;
  /// The items of a vector or pair, or else the operand itself.
  [[nodiscard]] std::span<const ptx::Operand> parts(std::size_t index) const;
  std::optional<Symbol> symbol(const ptx::Operand& operand);
  [[nodiscard]] const ptx::Label& label(std::string_view name) const;

  /// Emits whatever it takes to have the operand's value in a slot.
  Source source(const ptx::Operand& operand, Type type);
  Source source(std::size_t index, Type type) { return source(operand(index), type); }
  Source address_of(const Symbol& symbol, std::uint64_t offset);
  Source constant(std::uint64_t value) { return {builder_.constant(value), 64}; }
  Slot result(const ptx::Operand& operand);
  Slot result(std::size_t index = 0) { return result(operand(index)); }
  Slot temporary() { return builder_.add_registers(1); }

  /// The reference lasts until the next instruction is emitted.
  Instruction& emit(Handler handler, Type type, std::span<const Slot> results,
                    std::span<const Source> sources);
  Instruction& emit(Handler handler, Type type, Slot result, std::initializer_list<Source> sources);
  Instruction& emit(Scalar scalar, Type type, Slot result, std::initializer_list<Source> sources);
  Instruction& emit(Operator operation, Type type, Slot result,
                    std::initializer_list<Source> sources);
  Instruction& emit(Control control, std::initializer_list<Source> sources = {});
  /// `d, a, b, ...`: one result and `count` sources, all of `type`.
  template <class Work>
  Instruction& emit_plain(Work work, Type type, std::size_t count) {
    require(operand_count() == count + 1);
    const auto nth = [&](std::size_t index) {
      return index <= count ? source(index, type) : Source{};
    };
    const Slot slot = result();
    Instruction& instruction = emit(work, type, slot, {nth(1), nth(2), nth(3)});
    instruction.source_count = static_cast<std::uint8_t>(count);
    return instruction;
  }

  [[nodiscard]] FunctionBuilder& builder() const { return builder_; }

 private:
  [[nodiscard]] bool stands_for_unset(std::uint64_t literal, Type type) const;
  Source shared_address_in_launch(std::uint32_t number, std::uint64_t offset);
  [[nodiscard]] const Primitives& primitives() const { return builder_.primitives(); }

  FunctionBuilder& builder_;
  const ptx::Statement& statement_;
  std::vector<std::string_view> modifiers_;
  Instruction common_;
};

}  // namespace sim
