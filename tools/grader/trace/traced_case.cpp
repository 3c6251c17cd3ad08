#include "grader/trace/traced_case.hpp"

#include <fmt/format.h>

#include <charconv>

#include "grader/judge/judge.hpp"
#include "support/files.hpp"

namespace harness {
namespace {

bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

/// Takes "3", "(3,1)" or "(3,1,0)".
bool take_coordinates(std::string_view& text, std::array<unsigned, 3>& coordinates) {
  const bool is_list = take_prefix(text, "(");
  for (unsigned& coordinate : coordinates) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), coordinate);
    if (error != std::errc()) return false;
    text.remove_prefix(end - text.data());
    if (!is_list || !take_prefix(text, ",")) break;
  }
  return !is_list || take_prefix(text, ")");
}

std::string blocks_named_in(const Findings& findings) {
  std::string blocks;
  for (const sim::Finding& finding : findings) {
    for (const NamedThread& named : threads_named_in(finding.message)) {
      blocks += fmt::format("{},{},{} ", named.block[0], named.block[1], named.block[2]);
    }
  }
  return blocks;
}

void record_run(RunnerSetup setup, const Findings& findings, TracedCase& traced) {
  const std::string file = setup.command.folder + "/recording";
  setup.command.environment["WORKBOOK_SIM_TRACE"] = file;
  setup.command.environment["WORKBOOK_SIM_TRACE_BLOCKS"] = blocks_named_in(findings);
  Runner runner(std::move(setup));
  // A mark comes from optimised code in another order, which only a failure needs repeated.
  runner.reorder(traced.is_optimised && !findings.empty() && !has_kind(findings, "budget"));
  traced.run = runner.run(traced.layout.request);
  traced.recording = support::read_needed_file(file);
}

}  // namespace

std::vector<NamedThread> threads_named_in(const std::string& message) {
  constexpr std::string_view word = "hread ";  // With either initial.
  std::vector<NamedThread> threads;
  for (std::size_t at = message.find(word); at != std::string::npos;
       at = message.find(word, at + 1)) {
    std::string_view rest = std::string_view(message).substr(at + word.size());
    NamedThread named;
    if (take_coordinates(rest, named.thread) && take_prefix(rest, " of block ") &&
        take_coordinates(rest, named.block)) {
      threads.push_back(named);
    }
  }
  return threads;
}

TracedCase trace_case(Case& test, const RunnerSetup& debug, const RunnerSetup& optimised,
                      const Findings& findings) {
  TracedCase traced{test.shape, test.description(), prepare(test)};
  record_run(debug, findings, traced);
  if (!wrong_results(traced.call, traced.layout, traced.run).empty()) return traced;
  traced.debug_recording = std::move(traced.recording);
  traced.is_optimised = true;
  record_run(optimised, findings, traced);
  return traced;
}

}  // namespace harness
