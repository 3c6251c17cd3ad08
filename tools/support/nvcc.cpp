#include "support/nvcc.hpp"

#include "support/encoding.hpp"
#include "support/text.hpp"

namespace support {

std::string include_line(const fs::path& file) {
  const std::string name = file.string();
  return "#include " + (contains(name, "\"") ? '<' + name + '>' : '"' + name + '"') + '\n';
}

Inclusion include_source(const fs::path& file, const fs::path& scratch) {
  const std::string saved = read_needed_file(file);
  const std::string clean = compilable_source(saved);
  if (clean == saved) return {include_line(file), {}};

  std::string name;
  for (const char c : file.string()) name += (c == '"' || c == '\\' ? "\\" : "") + std::string{c};
  const fs::path folder = scratch / "clean";
  fs::remove_all(folder);
  fs::create_directory(folder);
  write_file(folder / "copy.cu", "#line 1 \"" + name + "\"\n" + clean + '\n');
  // By a link, since nvcc would hand the folder's own name to a shell.
  fs::create_directory_symlink(file.parent_path(), folder / "beside");
  return {include_line(folder / "copy.cu"), {"-I", folder / "beside"}};
}

bool copies_asynchronously(const fs::path& file) {
  const std::string source = compilable_source(read_needed_file(file));
  return contains(source, "memcpy_async") || contains(source, "cp.async");
}

std::vector<std::string> for_architecture(std::vector<std::string> flags,
                                          const std::string& architecture) {
  for (std::string& flag : flags) {
    if (flag.starts_with("-arch=")) flag = "-arch=" + architecture;
  }
  return flags;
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
