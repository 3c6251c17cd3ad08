/// @file
/// Parses literals and the operands of instructions.
#pragma once

#include "ptx/lexer.hpp"
#include "ptx/module.hpp"

namespace sim::ptx {

Operand parse_literal(Lexer& lexer);
Operand parse_operand(Lexer& lexer);
/// The `+4`, `+-4` or `-4` after a name, or 0.
std::uint64_t parse_offset(Lexer& lexer);
/// The bits that a literal has as a value of `type`.
std::uint64_t literal_bits(const Operand& literal, Type type);

}  // namespace sim::ptx
