#include "grader/extra_case.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <climits>
#include <cstdlib>
#include <set>
#include <stdexcept>
#include <vector>

#include "support/text.hpp"

namespace harness {
namespace {

constexpr long long most_extra_cells = 1 << 24;

/// 0 unless the text is a positive number and nothing else.
int size_in(const std::string& text) {
  int size = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), size);
  return error == std::errc() && *end == '\0' && size > 0 ? size : 0;
}

/// `300-radius-4` has the form `#-radius-#`, and the numbers 300 and 4.
struct NameParts {
  std::string form;
  std::vector<long long> numbers;

  explicit NameParts(const std::string& name) {
    for (const char* at = name.c_str(); *at != '\0';) {
      if (*at < '0' || *at > '9') {
        form += *at++;
        continue;
      }
      char* end = nullptr;
      numbers.push_back(std::strtoll(at, &end, 10));
      form += '#';
      at = end;
    }
  }

  std::string form_of_sizes() const { return form.substr(0, form.find('-')); }
};

void check_form(const NameParts& extra, const Shapes& own) {
  std::set<std::string> forms;
  for (const Shape& shape : own) forms.insert(NameParts(shape.name).form);
  if (forms.contains(extra.form)) return;
  throw std::runtime_error(
      fmt::format("is not named like this exercise's own. Write {}, with a number for each #",
                  fmt::join(forms, " or ")));
}

void check_range(const NameParts& extra, std::size_t place, const Shapes& own) {
  long long least = LLONG_MAX;
  long long most = 0;
  for (const Shape& shape : own) {
    const NameParts parts(shape.name);
    if (parts.form_of_sizes() != extra.form_of_sizes() || place >= parts.numbers.size()) continue;
    least = std::min(least, parts.numbers[place]);
    most = std::max(most, parts.numbers[place]);
  }
  const long long number = extra.numbers[place];
  if (number < least || number > most) {
    throw std::runtime_error(
        fmt::format("has {} where this exercise's own have {} to {}, so a right answer could fail "
                    "it. Keep to that range",
                    number, least, most));
  }
}

/// Or else the case would be run with other sizes than its name seems to give.
void check_order_of_sizes(const NameParts& extra, const Shapes& own) {
  if (!extra.form.starts_with("#x#")) return;
  for (const Shape& shape : own) {
    const NameParts parts(shape.name);
    if (parts.form != extra.form) continue;
    if (parts.numbers[0] != shape.rows || parts.numbers[1] != shape.cols) {
      throw std::runtime_error(
          fmt::format("cannot be added: in cases.cpp, the case {} has {} rows and {} columns. Name "
                      "it after those",
                      shape.name, shape.rows, shape.cols));
    }
  }
}

}  // namespace

void check_extra_case(const Shape& extra, const Shapes& own) {
  const NameParts parts(extra.name);
  try {
    check_form(parts, own);
    for (std::size_t place = 0; place < parts.numbers.size(); ++place) {
      check_range(parts, place, own);
    }
    check_order_of_sizes(parts, own);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format("the extra case {} {}", extra.name, error.what()));
  }
}

Shape shape_named(const std::string& name) {
  const std::size_t dash = name.find('-');
  std::vector<int> sizes;
  for (const std::string& part : support::split_at(name.substr(0, dash), "x")) {
    sizes.push_back(size_in(part));
  }
  if (sizes.size() > 3 || std::erase(sizes, 0) > 0 || name.ends_with('-')) {
    throw std::runtime_error(
        fmt::format("'{}' names no case. Write it as 777, 13x1001, 5x7x9 or 300-negative", name));
  }
  if (1LL * sizes[0] * (sizes.size() > 1 ? sizes[1] : 1) > most_extra_cells) {
    throw std::runtime_error(
        fmt::format("the case {} is too large. Keep it to {} cells", name, most_extra_cells));
  }

  Shape shape = sizes.size() == 1 ? length(sizes[0]) : matrix(sizes[0], sizes[1]);
  if (sizes.size() == 3) {
    shape.flavor = std::to_string(sizes[2]);
    shape.label += " x " + shape.flavor;
  } else if (dash != std::string::npos) {
    shape = shape.with(name.substr(dash + 1));
    const std::string last = name.substr(name.rfind('-') + 1);
    if (size_in(last) > 0 || last == "0") shape.flavor = last;
  }
  shape.name = name;
  shape.is_extra = true;
  return shape;
}

}  // namespace harness
