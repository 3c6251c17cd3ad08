/// @file
/// Parses declarations of variables, and data.
#pragma once

#include "ptx/lexer.hpp"
#include "ptx/module.hpp"

namespace sim::ptx {

[[nodiscard]] bool at_declaration(const Lexer& lexer);
/// One parameter: `.param .align 4 .b8 name[12]`.
Variable parse_parameter(Lexer& lexer);
/// `.reg .b32 a, b;` and the like, up to and including the semicolon.
std::vector<Variable> parse_declaration(Lexer& lexer);
/// The braces and contents of a `.section`.
Data parse_section(Lexer& lexer);

}  // namespace sim::ptx
