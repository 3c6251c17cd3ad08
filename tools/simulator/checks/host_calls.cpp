#include "checks/host_calls.hpp"

#include <dlfcn.h>
#include <execinfo.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <link.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <sstream>

namespace sim {
namespace {

constexpr int deepest_stack = 64;

std::string output_of(std::vector<std::string> command) {
  std::array<int, 2> pipe_ends{};
  if (pipe2(pipe_ends.data(), O_CLOEXEC) != 0) return "";
  std::vector<char*> arguments(command.size() + 1);
  std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, pipe_ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  const bool started =
      posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ) == 0;
  posix_spawn_file_actions_destroy(&actions);
  close(pipe_ends[1]);

  std::string output;
  std::array<char, 4096> buffer{};
  while (true) {
    const ssize_t count = read(pipe_ends[0], buffer.data(), buffer.size());
    if (count > 0) output.append(buffer.data(), count);
    if (count == 0 || (count < 0 && errno != EINTR)) break;
  }
  close(pipe_ends[0]);
  if (started) waitpid(child, nullptr, 0);
  return output;
}

const link_map* object_at(std::uintptr_t address) {
  Dl_info info;
  void* object = nullptr;
  const bool found =
      dladdr1(reinterpret_cast<void*>(address), &info, &object, RTLD_DL_LINKMAP) != 0;
  return found ? static_cast<const link_map*>(object) : nullptr;
}

/// The system libraries and the simulator hold no line of the student's.
bool is_searched(const link_map* object) {
  if (object == nullptr || object == object_at(reinterpret_cast<std::uintptr_t>(&object_at)))
    return false;
  const std::string path = object->l_name;
  const std::string name = path.substr(path.rfind('/') + 1);
  return std::ranges::none_of(
      std::array{"libc.so", "libm.so", "libstdc++", "libgcc", "libpthread", "ld-linux"},
      [&](const char* prefix) { return name.starts_with(prefix); });
}

std::string path_of(const link_map& object) {
  return *object.l_name != '\0' ? object.l_name : fmt::format("/proc/{}/exe", getpid());
}

}  // namespace

HostCalls::HostCalls(Sites& sites) : sites_(sites) {
  // The first backtrace loads a library, which must not happen in a signal handler.
  std::array<void*, 1> frame{};
  backtrace(frame.data(), frame.size());
}

HostCall HostCalls::capture(std::uintptr_t interrupted) {
  if (is_between_scopes && interrupted == 0) return 0;
  std::array<void*, deepest_stack> frames{};
  const int depth = backtrace(frames.data(), frames.size());
  Stack stack;
  for (int index = 0; index < depth; ++index) {
    // A return address can already belong to the line after the call.
    const auto address = reinterpret_cast<std::uintptr_t>(frames[index]);
    stack.push_back(address == interrupted ? address : address - 1);
  }
  const auto [entry, is_new] = numbers_.try_emplace(std::move(stack), stacks_.size());
  if (is_new) stacks_.push_back(&entry->first);
  return entry->second;
}

void HostCalls::look_up(const Stack& stack) {
  std::map<const link_map*, Stack> by_object;
  for (const std::uintptr_t address : stack) {
    if (sites_by_address_.try_emplace(address, no_site).second)
      by_object[object_at(address)].push_back(address);
  }
  for (const auto& [object, addresses] : by_object) {
    if (!is_searched(object)) continue;
    const char* program = access(WORKBOOK_ADDR2LINE, X_OK) == 0 ? WORKBOOK_ADDR2LINE : "addr2line";
    std::vector<std::string> command{program, "--addresses", "--inlines", "--exe",
                                     path_of(*object)};
    for (const std::uintptr_t address : addresses)
      command.push_back(fmt::format("{:#x}", address - object->l_addr));

    std::istringstream lines(output_of(command));
    Site* site = nullptr;
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with("0x")) {
        site = &sites_by_address_[std::strtoull(line.c_str(), nullptr, 16) + object->l_addr];
        continue;
      }
      const std::size_t colon = line.rfind(':');
      const auto number = static_cast<int>(std::strtol(line.c_str() + colon + 1, nullptr, 10));
      const std::string file = line.substr(0, colon);
      if (site != nullptr && *site == no_site && number > 0 && is_students_file(file)) {
        *site = sites_.number(file, number);
      }
    }
  }
}

Site HostCalls::site_of(HostCall call) {
  if (call == 0) return no_site;
  look_up(*stacks_[call]);
  for (const std::uintptr_t address : *stacks_[call]) {
    if (const Site site = sites_by_address_[address]; site != no_site) return site;
  }
  return no_site;
}

std::vector<Site> HostCalls::sites_of(const std::vector<HostCall>& calls) {
  std::map<HostCall, Site> distinct;
  Stack addresses;
  for (const HostCall call : calls) {
    if (distinct.try_emplace(call).second && call != 0)
      addresses.insert(addresses.end(), stacks_[call]->begin(), stacks_[call]->end());
  }
  look_up(addresses);
  for (auto& [call, site] : distinct) site = site_of(call);
  std::vector<Site> sites;
  sites.reserve(calls.size());
  for (const HostCall call : calls) sites.push_back(distinct[call]);
  return sites;
}

bool is_host_memory(std::uint64_t address, std::uint64_t bytes) {
  const auto page = static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
  const std::uint64_t start = address / page * page;
  return address + bytes >= address &&
         syscall(SYS_msync, start, address + bytes - start, MS_ASYNC) == 0;
}

}  // namespace sim
