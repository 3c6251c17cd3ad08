#include "checks/host_calls.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <sstream>

namespace sim {
namespace {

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

}  // namespace

HostCall HostCalls::capture() {
  const Stack* stack = host_.stack();
  if (stack == nullptr) return 0;
  const auto [entry, is_new] = numbers_.try_emplace(*stack, stacks_.size());
  if (is_new) stacks_.push_back(&entry->first);
  return entry->second;
}

void HostCalls::look_up(const Stack& stack) {
  std::map<std::pair<std::string, std::uint64_t>, Stack> by_object;
  for (const std::uintptr_t address : stack) {
    if (!sites_by_address_.try_emplace(address, no_site).second) continue;
    if (const auto object = host_.object_at(address))
      by_object[{object->path, object->base}].push_back(address);
  }
  for (const auto& [object, addresses] : by_object) {
    const auto& [path, base] = object;
    const char* program = access(WORKBOOK_ADDR2LINE, X_OK) == 0 ? WORKBOOK_ADDR2LINE : "addr2line";
    std::vector<std::string> command{program, "--addresses", "--inlines", "--exe", path};
    for (const std::uintptr_t address : addresses)
      command.push_back(fmt::format("{:#x}", address - base));

    std::istringstream lines(output_of(command));
    Site* site = nullptr;
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with("0x")) {
        site = &sites_by_address_[std::strtoull(line.c_str(), nullptr, 16) + base];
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

}  // namespace sim
