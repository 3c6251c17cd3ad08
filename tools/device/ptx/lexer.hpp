/// @file
/// Splits PTX into tokens.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace sim::ptx {

/// Says on which line of the PTX what was expected and what was found.
class ParseError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Token {
  enum class Kind : std::uint8_t { end, word, directive, number, string, punctuation };
  Kind kind = Kind::end;
  std::string_view text;
  int line = 1;
};

class Lexer {
 public:
  explicit Lexer(std::string_view text);

  [[nodiscard]] const Token& peek() const { return token_; }
  [[nodiscard]] bool at(Token::Kind kind) const { return token_.kind == kind; }
  [[nodiscard]] bool at(std::string_view text) const { return token_.text == text; }
  Token next();
  bool accept(std::string_view text);
  void expect(std::string_view text);
  std::string_view expect(Token::Kind kind, std::string_view what);
  /// An integer literal in any of PTX's bases, with an optional minus sign.
  std::uint64_t integer();
  [[noreturn]] void fail(std::string_view expected) const;

 private:
  void skip_blanks();
  void scan();
  [[nodiscard]] std::size_t word_length(bool with_dots) const;
  [[nodiscard]] std::size_t number_length() const;
  [[nodiscard]] std::size_t string_length() const;

  std::string_view rest_;
  Token token_;
};

}  // namespace sim::ptx
