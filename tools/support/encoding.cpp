#include "support/encoding.hpp"

#include <unicode/uchar.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>

#include <algorithm>

#include "support/text.hpp"

namespace support {
namespace {

std::string as_utf8(std::string_view bytes, const char* encoding) {
  std::string text;
  return icu::UnicodeString(bytes.data(), static_cast<int>(bytes.size()), encoding)
      .toUTF8String(text);
}

std::string without_byte_order_mark(std::string_view bytes) {
  int mark_bytes = 0;
  UErrorCode status = U_ZERO_ERROR;
  const char* encoding = ucnv_detectUnicodeSignature(bytes.data(), static_cast<int>(bytes.size()),
                                                     &mark_bytes, &status);
  if (encoding == nullptr) return std::string(bytes);
  return without_byte_order_mark(as_utf8(bytes.substr(mark_bytes), encoding));
}

/// In Shift JIS, GBK and Big5 the second byte of a character can be that of a backslash. At the end
/// of a `//` comment, it would make the next line of code part of the comment.
void blank_false_backslashes(std::string& text) {
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    const std::string_view line(text.data() + start, end - start);
    const std::size_t last = line.find_last_not_of(" \t");
    if (line.find("//") < last && line[last] == '\\' && !U8_IS_SINGLE(line[last - 1])) {
      text[start + last] = ' ';
    }
    start = end + 1;
  }
}

}  // namespace

std::string compilable_source(std::string_view bytes) {
  std::string text = replaced(without_byte_order_mark(bytes), "\r\n", "\n");
  std::ranges::replace(text, '\r', '\n');
  if (text.ends_with('\x1A')) text.pop_back();  // The end-of-file mark of DOS tools.
  if (as_utf8(text, "UTF-8") != text) blank_false_backslashes(text);
  return text;
}

std::string source_as_utf8(std::string_view bytes) {
  return as_utf8(compilable_source(bytes), "UTF-8");
}

Character first_character(std::string_view text) {
  std::size_t bytes = 0;
  UChar32 code = 0;
  U8_NEXT(text, bytes, text.size(), code);  // NOLINT(bugprone-inc-dec-in-conditions)
  return {code < 0 ? std::nullopt : std::optional<char32_t>(code), bytes};
}

int columns_of(char32_t code) {
  const auto letter = static_cast<UChar32>(code);
  if ((U_GET_GC_MASK(letter) & (U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK)) != 0) return 0;
  const int width = u_getIntPropertyValue(letter, UCHAR_EAST_ASIAN_WIDTH);
  return width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
}

}  // namespace support
