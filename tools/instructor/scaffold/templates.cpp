#include "scaffold/templates.hpp"

#include <fmt/args.h>
#include <fmt/format.h>

namespace instructor {

std::string fill_template(const support::fs::path& root, const std::string& file,
                          const TemplateValues& values) {
  fmt::dynamic_format_arg_store<fmt::format_context> arguments;
  for (const auto& [key, value] : values) arguments.push_back(fmt::arg(key.c_str(), value));
  return fmt::vformat(support::read_needed_file(root / "tools/instructor" / file), arguments);
}

}  // namespace instructor
