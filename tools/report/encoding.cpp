#include "report/encoding.hpp"

#include <iconv.h>

#include <algorithm>
#include <cerrno>

namespace sim {
namespace {

/// Each `unit` of bytes that cannot be converted becomes U+FFFD.
std::string converted_to_utf8(std::string_view bytes, const char* encoding, std::size_t unit) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (converter == reinterpret_cast<iconv_t>(-1)) return std::string(bytes);
  constexpr std::string_view replacement = "\xEF\xBF\xBD";
  std::string text(bytes.size() * replacement.size(), '\0');
  char* in = const_cast<char*>(bytes.data());
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  while (iconv(converter, &in, &in_left, &out, &out_left) == static_cast<std::size_t>(-1) &&
         errno != E2BIG) {
    const std::size_t skipped = std::min(unit, in_left);
    in += skipped;
    in_left -= skipped;
    out += replacement.copy(out, replacement.size());
    out_left -= replacement.size();
  }
  iconv_close(converter);
  text.resize(text.size() - out_left);
  return text;
}

/// Code is mostly ASCII, so in UTF-16 every other byte is zero, with a byte order mark or without.
const char* utf16_byte_order(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return "UTF-16LE";
  if (bytes.starts_with("\xFE\xFF")) return "UTF-16BE";
  std::size_t even_zeros = 0;
  std::size_t odd_zeros = 0;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    if (bytes[at] == '\0') ++(at % 2 == 0 ? even_zeros : odd_zeros);
  }
  if (odd_zeros > 4 * even_zeros + bytes.size() / 8) return "UTF-16LE";
  return even_zeros > 4 * odd_zeros + bytes.size() / 8 ? "UTF-16BE" : nullptr;
}

std::string with_unix_line_ends(std::string_view text) {
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at, 2) != "\r\n") result += text[at] == '\r' ? '\n' : text[at];
  }
  return result;
}

/// In Shift JIS, GBK and Big5 the second byte of a character can be that of a backslash. At the end
/// of a `//` comment, it would make the next line of code part of the comment.
void blank_false_backslashes(std::string& text) {
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    const std::string_view line(text.data() + start, end - start);
    const std::size_t last = line.find_last_not_of(" \t");
    if (line.find("//") < last && line[last] == '\\' &&
        static_cast<unsigned char>(line[last - 1]) >= 0x80) {
      text[start + last] = ' ';
    }
    start = end + 1;
  }
}

}  // namespace

std::string compilable_source(std::string_view bytes) {
  const char* utf16 = utf16_byte_order(bytes);
  std::string text =
      with_unix_line_ends(utf16 != nullptr ? converted_to_utf8(bytes, utf16, 2) : bytes);
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  while (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
  if (text.ends_with('\x1A')) text.pop_back();  // The end-of-file mark of DOS tools.
  if (text.find('\\') != std::string::npos && converted_to_utf8(text, "UTF-8", 1) != text) {
    blank_false_backslashes(text);
  }
  return text;
}

std::string source_as_utf8(std::string_view bytes) {
  return converted_to_utf8(compilable_source(bytes), "UTF-8", 1);
}

}  // namespace sim
