/// @file
/// From the bytes that a terminal sends to key presses.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace cli {

/// A key that types a character has that character's value.
enum class Key { up = 256, down, page_up, page_down, home, end, enter, escape, quit };

constexpr Key key_of(char character) { return static_cast<Key>(character); }

/// Pasted text and unknown escape sequences are dropped, so that neither can act as commands.
class KeyDecoder {
 public:
  void feed(std::string_view bytes) { pending_ += bytes; }

  /// @param paused whether input has stopped for a while, which is how the Escape key is told from
  ///               the start of a sequence
  std::optional<Key> next(bool paused);

 private:
  std::size_t token_length() const;

  std::string pending_;
  bool pasting_ = false;
};

}  // namespace cli
