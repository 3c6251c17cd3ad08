#include "typed/typed_text.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <memory>

#include "support/pattern.hpp"
#include "support/text.hpp"

namespace instructor {
namespace {

std::string normalised(std::string_view text, int options) {
  utf8proc_uint8_t* mapped = nullptr;
  const utf8proc_ssize_t size = utf8proc_map(
      reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &mapped,
      static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT |
                                     options));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(mapped, std::free);
  return support::trimmed(size < 0 ? text
                                   : std::string_view(reinterpret_cast<char*>(mapped), size));
}

}  // namespace

std::string plain_text(std::string_view text) { return normalised(text, 0); }

std::string folded_text(std::string_view text) {
  return normalised(text, UTF8PROC_CASEFOLD | UTF8PROC_IGNORE | UTF8PROC_LUMP | UTF8PROC_STRIPCC);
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
