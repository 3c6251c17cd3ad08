#include "runtime/modules.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <sstream>

#include "engine/isa/instruction_set.hpp"

namespace sim {
namespace {

// The layout of a fat binary, as nvcc 12.4 to 13.x write it.
struct FatBinaryWrapper {
  std::uint32_t magic;
  std::uint32_t version;
  const char* data;
};
struct FatBinaryHeader {
  std::uint32_t magic;
  std::uint16_t version;
  std::uint16_t header_bytes;
  std::uint64_t content_bytes;
};
struct ImageHeader {
  std::uint16_t kind;
  std::uint16_t version;
  std::uint32_t header_bytes;
  std::uint64_t content_bytes;
  std::uint32_t compressed_bytes;
};
constexpr std::uint32_t fat_binary_magic = 0xba55ed50;
constexpr std::uint16_t ptx_image = 1;

template <class Header>
Header header_at(const void* data) {
  Header header;
  std::memcpy(&header, data, sizeof header);
  return header;
}

/// Empty if there is none that is plain.
std::string_view find_embedded_ptx(const void* wrapper) {
  const char* data = header_at<FatBinaryWrapper>(wrapper).data;
  const auto header = header_at<FatBinaryHeader>(data);
  if (header.magic != fat_binary_magic) return {};
  const char* end = data + header.header_bytes + header.content_bytes;
  for (const char* at = data + header.header_bytes; at < end;) {
    const auto image = header_at<ImageHeader>(at);
    at += image.header_bytes;
    if (image.kind == ptx_image && image.compressed_bytes == 0)
      return {at, strnlen(at, image.content_bytes)};
    at += image.content_bytes;
  }
  return {};
}

std::string embedded_ptx(const void* wrapper) {
  const std::string_view text = find_embedded_ptx(wrapper);
  if (text.empty())
    throw Unsupported("an object without plain PTX: compile it with -arch=sm_75 --no-compress");
  return std::string(text);
}

/// 75 for `.target sm_75`, and 0 if there is no such line.
int target_of_ptx(std::string_view text) {
  constexpr std::string_view directive = ".target sm_";
  int target = 0;
  if (const std::size_t at = text.find(directive); at != std::string_view::npos)
    std::from_chars(text.data() + at + directive.size(), text.data() + text.size(), target);
  return target;
}

std::string ptx_in_file(const char* path) {
  const std::ifstream file(path);
  if (!file)
    throw Unsupported(std::string("WORKBOOK_SIM_PTX naming a file that cannot be read, ") + path);
  std::ostringstream text;
  text << file.rdbuf();
  return std::move(text).str();
}

}  // namespace

Modules::Module& Modules::add(const void* fat_binary) {
  device_.target = &target_for(
      std::max(target_of_ptx(find_embedded_ptx(fat_binary)), device_.target->compute_capability));
  return modules_.emplace_back(Module{fat_binary, nullptr});
}

Program& Modules::program_of(Module& module) {
  if (!module.program) {
    const char* path = std::getenv("WORKBOOK_SIM_PTX");
    std::string text =
        path != nullptr && *path != '\0' ? ptx_in_file(path) : embedded_ptx(module.fat_binary);
    module.program = std::make_unique<Program>(device_, std::move(text), decode_function);
  }
  return *module.program;
}

Modules::Entry* Modules::kernel_entry(const void* host_function) {
  const auto found = kernels_.find(host_function);
  return found == kernels_.end() ? nullptr : &found->second;
}

const Kernel& Modules::kernel(const Entry& entry) {
  const Kernel* found = program_of(*entry.module).kernel(entry.name);
  if (found == nullptr)
    throw Unsupported("the kernel " + entry.name + ", which is missing from the PTX");
  return *found;
}

Allocation* Modules::variable(const void* host_variable) {
  const auto found = variables_.find(host_variable);
  if (found != variables_.end())
    return program_of(*found->second.module).variable(found->second.name);
  // The name of a `__managed__` variable stands for the variable itself.
  const auto address = reinterpret_cast<std::uint64_t>(host_variable);
  Allocation* managed = device_.memory.near(address);
  return managed != nullptr && managed->origin == Origin::managed_variable &&
                 managed->address == address
             ? managed
             : nullptr;
}

void Modules::initialise_variables() {
  for (Module& module : modules_) {
    if (module.program) module.program->initialise_variables();
  }
}

}  // namespace sim
