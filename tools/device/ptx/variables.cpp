#include "ptx/variables.hpp"

#include <algorithm>
#include <bit>

#include "ptx/operands.hpp"

namespace sim::ptx {
namespace {

constexpr std::uint64_t largest_variable = 1ULL << 40;
constexpr std::uint64_t largest_alignment = 1ULL << 16;
constexpr std::uint64_t most_registers = 1ULL << 24;

void parse_symbol(Lexer& lexer, Relocation relocation, Data& data) {
  relocation.symbol = lexer.next().text;
  if (relocation.symbol == "generic" && lexer.accept("(")) {
    relocation.symbol = lexer.expect(Token::Kind::word, "a variable");
    lexer.expect(")");
  }
  while (lexer.accept("+") || lexer.at("-")) {
    const bool negative = lexer.accept("-");
    if (lexer.at(Token::Kind::word)) {
      lexer.next();  // The distance between two labels, which only debuggers use.
    } else {
      relocation.addend += negative ? 0 - lexer.integer() : lexer.integer();
    }
  }
  data.relocations.push_back(relocation);
}

void parse_datum(Lexer& lexer, Type type, Data& data) {
  const Relocation here{data.bytes.size(), std::min(type.bytes(), 8U), {}, 0, 0};
  std::uint64_t value = 0;
  if (lexer.at(Token::Kind::word) || lexer.at(Token::Kind::directive)) {
    parse_symbol(lexer, here, data);
  } else {
    value = literal_bits(parse_literal(lexer), type);
    if (lexer.accept("(")) {
      if (value == 0) lexer.fail("a byte mask before this");
      Relocation masked = here;
      masked.first_byte = static_cast<unsigned>(std::countr_zero(value)) / 8;
      value = 0;
      parse_symbol(lexer, masked, data);
      lexer.expect(")");
    }
  }
  for (unsigned byte = 0; byte < type.bytes(); ++byte, value >>= 8) {
    data.bytes.push_back(static_cast<std::uint8_t>(value));
  }
}

void parse_initialiser(Lexer& lexer, Variable& variable) {
  int depth = 0;
  do {
    while (lexer.accept("{")) ++depth;
    if (!lexer.at("}")) parse_datum(lexer, variable.type, variable.initial);
    while (depth > 0 && lexer.accept("}")) --depth;
  } while (depth > 0 && lexer.accept(","));
  if (depth > 0) lexer.fail("'}'");
  if (variable.bytes == 0) variable.bytes = variable.initial.bytes.size();
  if (variable.initial.bytes.size() > variable.bytes) {
    lexer.fail("no more values than the variable holds");
  }
}

/// Everything before the name. `bytes` is that of one element.
Variable parse_qualifiers(Lexer& lexer) {
  Variable variable;
  const auto space =
      at_declaration(lexer) ? space_named(lexer.next().text.substr(1)) : std::nullopt;
  if (!space) lexer.fail("a state space such as .param");
  variable.space = *space;

  std::uint64_t elements = 1;
  bool describes_pointee = false;
  while (lexer.at(Token::Kind::directive)) {
    const std::string_view word = lexer.peek().text.substr(1);
    if (const auto type = type_named(word)) {
      variable.type = *type;
    } else if (word == "v2" || word == "v4") {
      elements = word == "v2" ? 2 : 4;
    } else if (word == "texref" || word == "surfref" || word == "samplerref") {
      variable.type = b64;
    } else if (word == "ptr") {
      describes_pointee = true;
    } else if (word != "align" && word != "attribute" && !space_named(word)) {
      lexer.fail("a type");
    }
    lexer.next();
    if (word == "align") {
      const std::uint64_t alignment = lexer.integer();
      if (!std::has_single_bit(alignment) || alignment > largest_alignment) {
        lexer.fail("an alignment that is a small power of two before this");
      }
      if (!describes_pointee) variable.alignment = alignment;
    } else if (word == "attribute") {
      lexer.expect("(");
      lexer.expect(".managed");
      lexer.expect(")");
      variable.is_managed = true;
    }
  }
  if (variable.type.bits == 0) lexer.fail("a type");
  variable.bytes = variable.type.bytes() * elements;
  variable.alignment = std::max(variable.alignment, variable.bytes);
  return variable;
}

Variable parse_declarator(Lexer& lexer, Variable variable) {
  variable.name = lexer.expect(Token::Kind::word, "a name");
  if (lexer.accept("<")) {
    const std::uint64_t range = lexer.integer();
    if (range > most_registers) lexer.fail("fewer registers before this");
    variable.range = static_cast<std::uint32_t>(range);
    lexer.expect(">");
  }
  while (lexer.accept("[")) {
    const std::uint64_t length = lexer.at("]") ? 0 : lexer.integer();
    if (length != 0 && variable.bytes > largest_variable / length) {
      lexer.fail("a smaller array before this");
    }
    variable.bytes *= length;
    lexer.expect("]");
  }
  if (lexer.accept("=")) parse_initialiser(lexer, variable);
  return variable;
}

}  // namespace

bool at_declaration(const Lexer& lexer) {
  return lexer.at(Token::Kind::directive) && space_named(lexer.peek().text.substr(1));
}

Variable parse_parameter(Lexer& lexer) {
  if (!lexer.at(".param") && !lexer.at(".reg")) lexer.fail("'.param' or '.reg'");
  return parse_declarator(lexer, parse_qualifiers(lexer));
}

std::vector<Variable> parse_declaration(Lexer& lexer) {
  const Variable qualifiers = parse_qualifiers(lexer);
  std::vector<Variable> variables;
  do {
    variables.push_back(parse_declarator(lexer, qualifiers));
  } while (lexer.accept(","));
  lexer.expect(";");
  return variables;
}

Data parse_section(Lexer& lexer) {
  Data data;
  lexer.expect("{");
  while (!lexer.accept("}")) {
    if (lexer.at(Token::Kind::word)) {
      lexer.next();
      lexer.expect(":");
      continue;
    }
    const auto type =
        lexer.at(Token::Kind::directive) ? type_named(lexer.peek().text.substr(1)) : std::nullopt;
    if (!type) lexer.fail("data such as .b8");
    lexer.next();
    do {
      parse_datum(lexer, *type, data);
    } while (lexer.accept(","));
  }
  return data;
}

}  // namespace sim::ptx
