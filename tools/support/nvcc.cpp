#include "support/nvcc.hpp"

#include "support/text.hpp"

namespace support {

std::string include_line(const fs::path& file) {
  const std::string name = file.string();
  return "#include " + (contains(name, "\"") ? '<' + name + '>' : '"' + name + '"') + '\n';
}

std::vector<std::string> nvcc_arguments(const Toolchain& toolchain,
                                        const std::vector<std::string>& flags,
                                        const fs::path& input, const fs::path& output) {
  std::vector<std::string> arguments = {toolchain.nvcc};
  arguments.insert(arguments.end(), toolchain.nvcc_flags.begin(), toolchain.nvcc_flags.end());
  arguments.insert(arguments.end(), flags.begin(), flags.end());
  arguments.insert(arguments.end(), {input, "-o", output});
  return arguments;
}

}  // namespace support
