#include "engine/isa/printf_format.hpp"

#include <algorithm>
#include <cstdio>
#include <cstring>

namespace sim {
namespace {

constexpr int widest_field = 1 << 16;
constexpr unsigned most_arguments = 32;

class PackedArguments {
 public:
  explicit PackedArguments(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}

  /// Zero once they have run out.
  template <class T>
  T next() {
    T value{};
    at_ = (at_ + sizeof value - 1) / sizeof value * sizeof value;
    if (at_ + sizeof value <= bytes_.size()) std::memcpy(&value, bytes_.data() + at_, sizeof value);
    at_ += sizeof value;
    ++taken;
    return value;
  }

  unsigned taken = 0;

 private:
  std::span<const std::uint8_t> bytes_;
  std::size_t at_ = 0;
};

template <class T>
std::string formatted(const std::string& specification, T value) {
  const int length = std::snprintf(nullptr, 0, specification.c_str(), value);
  std::string text(std::clamp(length, 0, widest_field), '\0');
  std::snprintf(text.data(), text.size() + 1, specification.c_str(), value);
  return text;
}

}  // namespace

Printed format_printf(const std::string& format, std::span<const std::uint8_t> packed,
                      const std::function<std::string(std::uint64_t)>& string_at) {
  PackedArguments arguments(packed);
  std::string text;
  for (std::size_t at = 0; at < format.size(); ++at) {
    const std::size_t start = at;
    const std::size_t size_start = format[at] == '%'
                                       ? format.find_first_not_of("-+ #0123456789.*", at + 1)
                                       : std::string::npos;
    const std::size_t end = format.find_first_not_of("hlzjt", size_start);
    if (end == std::string::npos) {
      text += format[at];
      continue;
    }
    at = end;
    if (arguments.taken >= most_arguments && format[end] != '%') {
      text += format.substr(start, end + 1 - start);
      continue;
    }
    std::string flags;
    for (const char c : format.substr(start, size_start - start)) {
      flags += c == '*'
                   ? std::to_string(std::clamp(arguments.next<int>(), -widest_field, widest_field))
                   : std::string(1, c);
    }
    const std::string size = format.substr(size_start, end - size_start);
    const char conversion = format[end];
    const auto is_one_of = [&](std::string_view set) {
      return set.find(conversion) != std::string_view::npos;
    };

    if (conversion == '%') {
      text += '%';
    } else if (is_one_of("diouxX") && !size.empty() && size[0] != 'h') {
      text += formatted(flags + "ll" + conversion, arguments.next<long long>());
    } else if (is_one_of("diouxXc")) {
      text += formatted(flags + (conversion == 'c' ? "" : size.substr(0, 2)) + conversion,
                        arguments.next<int>());
    } else if (is_one_of("fFeEgGaA")) {
      text += formatted(flags + conversion, arguments.next<double>());
    } else if (conversion == 'p') {
      text += formatted(flags + 'p', arguments.next<void*>());
    } else if (conversion == 's') {
      text += formatted(flags + 's', string_at(arguments.next<std::uint64_t>()).c_str());
    } else {
      text += format.substr(start, end + 1 - start);
    }
  }
  return {text, arguments.taken};
}

}  // namespace sim
