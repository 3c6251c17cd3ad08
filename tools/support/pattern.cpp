#include "support/pattern.hpp"

#include <stdexcept>

namespace support {

Pattern::Pattern(const char* expression) {
  if (regcomp(&compiled_, expression, REG_EXTENDED) != 0) {
    throw std::invalid_argument(std::string("bad regular expression: ") + expression);
  }
}

std::vector<std::string> Pattern::match(const std::string& text) const {
  std::vector<regmatch_t> spans(compiled_.re_nsub + 1);
  if (regexec(&compiled_, text.c_str(), spans.size(), spans.data(), 0) != 0) return {};
  std::vector<std::string> groups;
  groups.reserve(spans.size());
  for (const regmatch_t& span : spans) {
    groups.push_back(span.rm_so < 0 ? "" : text.substr(span.rm_so, span.rm_eo - span.rm_so));
  }
  return groups;
}

}  // namespace support
