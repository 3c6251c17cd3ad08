#include "ptx/operands.hpp"

#include <bit>
#include <charconv>

namespace sim::ptx {
namespace {

constexpr int deepest_nesting = 8;

Operand parse_nested(Lexer& lexer, int depth);

void parse_items(Lexer& lexer, Operand& operand, std::string_view close, int depth) {
  if (lexer.accept(close)) return;
  do {
    operand.items.push_back(parse_nested(lexer, depth + 1));
  } while (lexer.accept(","));
  lexer.expect(close);
}

Operand parse_address(Lexer& lexer, int depth) {
  Operand operand;
  operand.kind = Operand::Kind::address;
  if (lexer.at(Token::Kind::word)) {
    operand.name = lexer.next().text;
    operand.value = parse_offset(lexer);
  } else {
    operand.value = lexer.integer();
  }
  if (lexer.accept(",")) {  // A texture's coordinates.
    parse_items(lexer, operand, "]", depth);
  } else {
    lexer.expect("]");
  }
  return operand;
}

Operand parse_nested(Lexer& lexer, int depth) {
  if (depth > deepest_nesting) lexer.fail("an operand nested less deeply");
  if (lexer.accept("[")) return parse_address(lexer, depth);
  if (lexer.at(Token::Kind::number) || lexer.at("-")) return parse_literal(lexer);

  Operand operand;
  if (lexer.accept("{")) {
    operand.kind = Operand::Kind::vector;
    parse_items(lexer, operand, "}", depth);
  } else if (lexer.accept("(")) {
    operand.kind = Operand::Kind::list;
    parse_items(lexer, operand, ")", depth);
  } else if (lexer.accept("WARP_SZ")) {
    operand.kind = Operand::Kind::integer;
    operand.value = 32;
  } else {
    operand.negated = lexer.accept("!");
    operand.name = lexer.expect(Token::Kind::word, "an operand");
    operand.value = parse_offset(lexer);
  }
  if (!lexer.accept("|")) return operand;
  Operand pair;
  pair.kind = Operand::Kind::pair;
  pair.items.push_back(std::move(operand));
  pair.items.push_back(parse_nested(lexer, depth + 1));
  return pair;
}

}  // namespace

Operand parse_literal(Lexer& lexer) {
  const bool negative = lexer.accept("-");
  if (!lexer.at(Token::Kind::number)) lexer.fail("a number");
  const std::string_view text = lexer.peek().text;
  const char base = text.size() > 2 && text[0] == '0' ? static_cast<char>(text[1] | ' ') : '\0';

  Operand literal;
  std::from_chars_result parsed{};
  if (base == 'f' || base == 'd') {
    literal.kind = base == 'f' ? Operand::Kind::float32 : Operand::Kind::float64;
    parsed = std::from_chars(text.begin() + 2, text.end(), literal.value, 16);
  } else if (base != 'x' && text.find_first_of(".eE") != std::string_view::npos) {
    double value = 0;
    parsed = std::from_chars(text.begin(), text.end(), value);
    literal.kind = Operand::Kind::float64;
    literal.value = std::bit_cast<std::uint64_t>(value);
  } else {
    literal.kind = Operand::Kind::integer;
    literal.value = negative ? 0 - lexer.integer() : lexer.integer();
    return literal;
  }
  if (parsed.ec != std::errc{} || parsed.ptr != text.end()) lexer.fail("a floating-point number");
  lexer.next();
  if (negative) literal.value ^= 1ULL << (literal.kind == Operand::Kind::float32 ? 31 : 63);
  return literal;
}

Operand parse_operand(Lexer& lexer) { return parse_nested(lexer, 0); }

std::uint64_t parse_offset(Lexer& lexer) {
  std::uint64_t offset = 0;
  while (lexer.accept("+") || lexer.at("-")) offset += lexer.integer();
  return offset;
}

std::uint64_t literal_bits(const Operand& literal, Type type) {
  if (literal.kind == Operand::Kind::float64 && type.bits == 32) {
    return std::bit_cast<std::uint32_t>(static_cast<float>(std::bit_cast<double>(literal.value)));
  }
  if (literal.kind == Operand::Kind::float32 && type == f64) {
    const auto value = std::bit_cast<float>(static_cast<std::uint32_t>(literal.value));
    return std::bit_cast<std::uint64_t>(static_cast<double>(value));
  }
  if (type == pred) return literal.value != 0 ? 1 : 0;
  return literal.value;
}

}  // namespace sim::ptx
