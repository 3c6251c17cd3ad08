#include "watch/keys.hpp"

#include <algorithm>
#include <cctype>

namespace cli {
namespace {

std::optional<Key> key_of_sequence(std::string_view sequence) {
  if (sequence.size() == 1) return Key::escape;
  const std::string_view code = sequence.substr(2);
  if (code == "A") return Key::up;
  if (code == "B") return Key::down;
  if (code == "5~") return Key::page_up;
  if (code == "6~") return Key::page_down;
  if (code == "H" || code == "1~" || code == "7~") return Key::home;
  if (code == "F" || code == "4~" || code == "8~") return Key::end;
  return std::nullopt;
}

Key key_of_byte(unsigned char byte) {
  constexpr unsigned char control_d = 4;
  switch (byte) {
    case '\r':
    case '\n': return Key::enter;
    case control_d: return Key::quit;
    case 'k': return Key::up;
    case 'j': return Key::down;
    case 'b': return Key::page_up;
    case ' ': return Key::page_down;
    case 'g': return Key::home;
    case 'G': return Key::end;
    default: return static_cast<Key>(std::tolower(byte));
  }
}

}  // namespace

// 0 if the rest of a sequence has yet to come.
std::size_t KeyDecoder::token_length() const {
  if (pending_[0] != '\033') return 1;
  if (pending_.size() == 1) return 0;
  if (pending_[1] == '\033') return 1;
  if (pending_[1] != '[' && pending_[1] != 'O') return 2;  // A key pressed with Alt.
  const auto last = std::find_if(pending_.begin() + 2, pending_.end(),
                                 [](char byte) { return byte >= '@' && byte <= '~'; });
  return last == pending_.end() ? 0 : last - pending_.begin() + 1;
}

std::optional<Key> KeyDecoder::next(bool paused) {
  while (!pending_.empty()) {
    std::size_t length = token_length();
    if (length == 0 && !paused) break;
    if (length == 0) length = pending_.size();
    const std::string token = pending_.substr(0, length);
    pending_.erase(0, length);
    if (token == "\033[200~" || token == "\033[201~") pasting_ = token == "\033[200~";
    if (pasting_) continue;
    if (token[0] != '\033') return key_of_byte(token[0]);
    if (const auto key = key_of_sequence(token)) return key;
  }
  return std::nullopt;
}

}  // namespace cli
