#include "compile/tool_run.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "support/text.hpp"

namespace harness {

namespace {

Command limited(Command command, const CompileJob& job) {
  command.memory_mb = job.memory_mb;
  return job.sandbox != nullptr ? job.sandbox->for_compiler(command) : command;
}

}  // namespace

ToolRun::ToolRun(const CompileJob& job, const Command& command)
    : name_(std::filesystem::path(command.words.at(0)).filename()),
      process_(limited(command, job)) {}

std::optional<std::string> ToolRun::failure() {
  const Ending ending = process_.wait();
  if (ending.succeeded()) return std::nullopt;
  if (ending.limit != Limit::none) {
    throw OverLimit(fmt::format("{} was stopped because it {}.", name_, words_for(ending.limit)));
  }
  const Output output = process_.take_output();
  require_working_sandbox(output);
  const auto said = [&](const char* words) { return support::contains(output.err, words); };
  if (ending.timed_out || ending.signal != 0 || said("signal 9") || said("Killed")) {
    throw std::runtime_error(name_ + " was stopped before it finished. Is memory short? Try again");
  }
  for (const char* shortage : {"No space left on device", "Disk quota exceeded",
                               "Cannot allocate memory", "Resource temporarily unavailable"}) {
    if (said(shortage))
      throw std::runtime_error(fmt::format("{} failed: {}. Try again", name_, shortage));
  }
  return output.err + output.out;
}

std::string ToolRun::printed() {
  process_.wait();
  return process_.take_output().out;
}

}  // namespace harness
