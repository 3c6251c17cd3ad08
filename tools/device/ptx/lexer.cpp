#include "ptx/lexer.hpp"

#include <algorithm>
#include <charconv>

namespace sim::ptx {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$';
}

}  // namespace

Lexer::Lexer(std::string_view text) : rest_(text) { scan(); }

Token Lexer::next() {
  const Token current = token_;
  scan();
  return current;
}

bool Lexer::accept(std::string_view text) {
  if (!at(text)) return false;
  scan();
  return true;
}

void Lexer::expect(std::string_view text) {
  if (!accept(text)) fail("'" + std::string(text) + "'");
}

std::string_view Lexer::expect(Token::Kind kind, std::string_view what) {
  if (!at(kind)) fail(what);
  return next().text;
}

std::uint64_t Lexer::integer() {
  const bool negative = accept("-");
  if (!at(Token::Kind::number)) fail("an integer");
  std::string_view digits = token_.text;
  if (digits.ends_with('U')) digits.remove_suffix(1);
  int base = digits.starts_with('0') ? 8 : 10;
  if (base == 8 && digits.size() > 2 && !is_digit(digits[1])) {
    const char letter = static_cast<char>(digits[1] | ' ');
    if (letter != 'x' && letter != 'b') fail("an integer");
    base = letter == 'x' ? 16 : 2;
    digits.remove_prefix(2);
  }
  std::uint64_t value = 0;
  const auto [stop, error] = std::from_chars(digits.begin(), digits.end(), value, base);
  if (error != std::errc{} || stop != digits.end()) fail("an integer of at most 64 bits");
  scan();
  return negative ? 0 - value : value;
}

void Lexer::fail(std::string_view expected) const {
  const std::string found = at(Token::Kind::end)
                                ? "the end of the text"
                                : "'" + std::string(token_.text.substr(0, 40)) + "'";
  throw ParseError("line " + std::to_string(token_.line) + " of the PTX: expected " +
                   std::string(expected) + ", found " + found);
}

void Lexer::skip_blanks() {
  while (!rest_.empty()) {
    const char c = rest_.front();
    if (c == ' ' || c == '\t' || c == '\r' || c == '\n' || c == '\0') {
      token_.line += c == '\n' ? 1 : 0;
      rest_.remove_prefix(1);
    } else if (c == '/' && rest_.starts_with("//")) {
      rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
    } else if (c == '/' && rest_.starts_with("/*")) {
      const std::size_t close = rest_.find("*/", 2);
      if (close == std::string_view::npos) fail("the end of the comment that follows");
      token_.line += static_cast<int>(std::ranges::count(rest_.substr(0, close), '\n'));
      rest_.remove_prefix(close + 2);
    } else {
      return;
    }
  }
}

std::size_t Lexer::word_length(bool with_dots) const {
  std::size_t length = 1;
  while (length < rest_.size()) {
    const char c = rest_[length];
    if (is_letter(c) || is_digit(c) || (with_dots && c == '.')) {
      ++length;
    } else if (c == ':' && rest_.substr(length).starts_with("::")) {
      length += 2;
    } else {
      break;
    }
  }
  return length;
}

std::size_t Lexer::number_length() const {
  const std::size_t length = word_length(true);
  const bool is_decimal = length < 2 || !is_letter(rest_[1]) || (rest_[1] | ' ') == 'e';
  const bool signed_exponent = is_decimal && (rest_[length - 1] | ' ') == 'e' &&
                               length < rest_.size() &&
                               (rest_[length] == '-' || rest_[length] == '+');
  if (!signed_exponent) return length;
  return std::min(rest_.find_first_not_of("0123456789", length + 1), rest_.size());
}

std::size_t Lexer::string_length() const {
  for (std::size_t length = 1; length < rest_.size() && rest_[length] != '\n'; ++length) {
    if (rest_[length] == '"') return length + 1;
    if (rest_[length] == '\\') ++length;
  }
  fail("the end of the string that follows");
}

void Lexer::scan() {
  skip_blanks();
  std::size_t length = 0;
  if (rest_.empty()) {
    token_.kind = Token::Kind::end;
  } else if (const char c = rest_.front(); is_letter(c) || c == '%') {
    token_.kind = Token::Kind::word;
    length = word_length(true);
  } else if (c == '.') {
    token_.kind = Token::Kind::directive;
    length = word_length(false);
  } else if (is_digit(c)) {
    token_.kind = Token::Kind::number;
    length = number_length();
  } else if (c == '"') {
    token_.kind = Token::Kind::string;
    length = string_length();
  } else {
    token_.kind = Token::Kind::punctuation;
    length = 1;
  }
  token_.text = rest_.substr(0, length);
  rest_.remove_prefix(length);
}

}  // namespace sim::ptx
