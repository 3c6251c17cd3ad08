#include "typed/typed_text.hpp"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "support/pattern.hpp"
#include "support/text.hpp"

namespace instructor {
namespace {

icu::UnicodeString normalised(std::string_view text, const icu::Normalizer2* (*form)(UErrorCode&)) {
  UErrorCode status = U_ZERO_ERROR;
  return form(status)->normalize(icu::UnicodeString::fromUTF8(text), status);
}

std::string trimmed_utf8(const icu::UnicodeString& text) {
  std::string bytes;
  return support::trimmed(text.toUTF8String(bytes));
}

UChar32 as_on_a_keyboard(UChar32 letter) {
  if (u_isUWhiteSpace(letter) != 0) return ' ';
  if (u_hasBinaryProperty(letter, UCHAR_DASH) != 0) return '-';
  return letter == U'\u2018' || letter == U'\u2019' || letter == U'\u02BC' ? '\'' : letter;
}

}  // namespace

std::string plain_text(std::string_view text) {
  return trimmed_utf8(normalised(text, icu::Normalizer2::getNFKCInstance));
}

std::string folded_text(std::string_view text) {
  const icu::UnicodeString folded = normalised(text, icu::Normalizer2::getNFKCCasefoldInstance);
  icu::UnicodeString plain;
  for (int at = 0; at < folded.length(); at = folded.moveIndex32(at, 1)) {
    const UChar32 letter = as_on_a_keyboard(folded.char32At(at));
    if (u_charType(letter) != U_CONTROL_CHAR) plain.append(letter);
  }
  return trimmed_utf8(plain);
}

std::optional<double> typed_number(std::string_view text) {
  static const support::Pattern either_way("^-?[1-9][0-9]{0,2},[0-9]{3}$");
  static const support::Pattern with_point(R"(^-?[0-9]{1,3}([, '][0-9]{3})+(\.[0-9]+)?$)");
  static const support::Pattern with_comma("^-?([0-9]+|[0-9]{1,3}([. '][0-9]{3})+),[0-9]+$");
  std::string digits = plain_text(text);
  if (!either_way.match(digits).empty()) return std::nullopt;
  if (!with_comma.match(digits).empty()) {
    std::erase_if(digits, [](char sign) { return sign == '.' || sign == ' ' || sign == '\''; });
    std::ranges::replace(digits, ',', '.');
  } else if (!with_point.match(digits).empty()) {
    std::erase_if(digits, [](char sign) { return sign == ',' || sign == ' ' || sign == '\''; });
  }
  double value = 0;
  const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  const bool is_number = failure == std::errc() && end == digits.data() + digits.size();
  return is_number && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

}  // namespace instructor
