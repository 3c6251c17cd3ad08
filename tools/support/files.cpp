#include "support/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <utility>

#include "support/text.hpp"

namespace support {
namespace {

void write_content(const fs::path& path, std::string_view content, bool to_disk) {
  std::FILE* file = std::fopen(path.c_str(), "we");
  if (file == nullptr) throw cannot_write(path);
  const bool written = std::fwrite(content.data(), 1, content.size(), file) == content.size() &&
                       std::fflush(file) == 0 && (!to_disk || fsync(fileno(file)) == 0);
  if (std::fclose(file) != 0 || !written) throw cannot_write(path);
}

}  // namespace

std::optional<std::string> read_file(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) return std::nullopt;
  std::string content;
  std::array<char, 1 << 16> block;
  while (file.read(block.data(), block.size()).gcount() > 0) {
    content.append(block.data(), file.gcount());
  }
  return file.bad() ? std::nullopt : std::optional(std::move(content));
}

std::string read_needed_file(const fs::path& path) {
  std::optional<std::string> content = read_file(path);
  if (!content)
    throw Error("cannot read " + shown_path(path) + ". Check its name and permissions.");
  return std::move(*content);
}

void write_file(const fs::path& path, std::string_view content) {
  write_content(path, content, /*to_disk=*/false);
}

void replace_file(const fs::path& path, std::string_view content, Readers readers) {
  const fs::path draft = fmt::format("{}.{}.new", path.string(), getpid());
  try {
    if (readers == Readers::owner) close(open(draft.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
    write_content(draft, content, /*to_disk=*/true);
    if (std::rename(draft.c_str(), path.c_str()) != 0) throw cannot_write(path);
  } catch (const Error&) {
    std::remove(draft.c_str());
    throw;
  }
}

bool is_program(const fs::path& file) {
  return access(file.c_str(), X_OK) == 0 && !fs::is_directory(file);
}

std::optional<fs::path> program_on_path(const std::string& name) {
  const char* path = std::getenv("PATH");
  for (const std::string& folder : split_at(path != nullptr ? path : "", ":")) {
    const fs::path candidate = fs::path(folder) / name;
    if (!folder.empty() && is_program(candidate)) return fs::absolute(candidate);
  }
  return std::nullopt;
}

Error cannot_write(const fs::path& path) {
  const std::string reason = std::strerror(errno);
  return Error(fmt::format("cannot write {}: {}. Check the folder, its permissions and free space.",
                           shown_path(path), reason));
}

std::string shown_path(const fs::path& path) {
  std::error_code ignored;
  const fs::path relative = path.lexically_relative(fs::current_path(ignored));
  return relative.empty() || *relative.begin() == ".." ? path.string() : relative.string();
}

std::string workbook_command(const fs::path& root) {
  const std::string launcher = shown_path(root / "workbook");
  const char* course = std::getenv(course_variable);
  return (launcher == "workbook" ? "./workbook" : shell_word(launcher)) +
         (course != nullptr ? " --course " + shell_word(course) : "");
}

}  // namespace support
