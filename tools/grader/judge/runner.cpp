#include "grader/judge/runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <stdexcept>
#include <utility>

#include "grader/judge/mishaps.hpp"
#include "harness/api/finding.hpp"
#include "process/sandbox/sandbox.hpp"
#include "report/stream.hpp"
#include "support/text.hpp"

namespace harness {
namespace {

bool is_signal(const std::optional<std::string>& received, Signal signal) {
  return received && received->front() == static_cast<char>(signal);
}

template <std::size_t size>
std::string text_of(const std::array<char, size>& field) {
  return support::printable({field.data(), strnlen(field.data(), size)});
}

/// Scratch memory that is kept for the next call looks like a leak, but a second call adds none.
/// A function that is given host buffers has freeing as part of its task.
bool may_keep_scratch(const Request& request) {
  return std::ranges::none_of(request.allocations, &Allocation::on_host);
}

}  // namespace

Run Runner::run(const Request& request) {
  Run run = call(request);
  Findings& findings = run.report.findings;
  const bool had_leak = has_kind(findings, "leak");
  if (had_leak && may_keep_scratch(request)) {
    if (!std::ranges::all_of(findings, is_leak)) {
      std::erase_if(findings, is_leak);  // There is no telling, and the case has failed anyway.
    } else if (worker_) {
      Run second = call(request);
      if (second.report.findings.empty()) findings.clear();
      std::erase_if(second.report.findings, is_leak);
      if (!second.report.findings.empty()) run = std::move(second);
    }
  }
  // What a worker leaked or overwrote must not count against the next case.
  if ((had_leak && !findings.empty()) || has_kind(findings, "out-of-bounds")) worker_.reset();
  return run;
}

void Runner::begin(const Request& request) {
  if (worker_ || start()) {
    encode_request(request, [&](std::string_view piece) { exchange(piece, 0, setup_.limits); });
  }
  is_begun_ = true;
}

void Runner::reorder(bool is_reordered) {
  if (std::exchange(is_reordered_, is_reordered) != is_reordered) worker_.reset();
}

void Runner::abandon() {
  if (std::exchange(is_begun_, false)) worker_.reset();
}

std::optional<std::string> Runner::exchange(std::string_view message, std::size_t reply_bytes,
                                            const process::TimeLimits& limits) {
  const bool is_overdrawn = setup_.total_seconds > 0 && seconds_spent_ > setup_.total_seconds;
  const double before = worker_->seconds_spent();
  auto reply =
      worker_->exchange(message, reply_bytes, is_overdrawn ? process::TimeLimits{0, 0, 0} : limits);
  seconds_spent_ += worker_->seconds_spent() - before;
  return reply;
}

Run Runner::call_that_ended() {
  const process::Ending ending = worker_->wait();
  if (setup_.command.is_confined && !ending.timed_out && ending.signal == SIGKILL) {
    throw std::runtime_error("the answer was killed while it ran. Is memory short? Try again");
  }
  // After a limit the report may be huge, or lost.
  Run run = ending.limit == process::Limit::none ? collect() : Run{{}, worker_->take_output(), {}};
  worker_.reset();
  // A call that never returned had no chance to free its memory.
  Findings& findings = run.report.findings;
  std::erase_if(findings, is_leak);
  if (findings.empty() || ending.timed_out) findings.push_back(early_end(ending));
  return run;
}

bool Runner::receive_contents(const Request& request, std::vector<std::string>& contents) {
  const std::vector<Allocation>& allocations = request.allocations;
  while (contents.size() < allocations.size()) {
    std::size_t end = contents.size();
    std::size_t bytes = allocations[end++].bytes;
    while (end < allocations.size() && bytes + allocations[end].bytes <= piece_bytes)
      bytes += allocations[end++].bytes;
    std::optional<std::string> piece = exchange("", bytes, setup_.limits);
    if (!piece) return false;
    if (end == contents.size() + 1) contents.push_back(std::move(*piece));
    for (std::size_t at = 0; contents.size() < end; at += contents.back().size())
      contents.push_back(piece->substr(at, allocations[contents.size()].bytes));
  }
  return true;
}

Run Runner::call(const Request& request) {
  if (!is_begun_) begin(request);
  is_begun_ = false;
  const bool follows_a_call = calls_of_worker_++ > 0;
  std::vector<std::string> contents;
  const bool has_contents = request.is_sampled || receive_contents(request, contents);
  const auto rest =
      has_contents ? exchange("", contents.size() + sizeof(ReplyEnd), setup_.limits) : std::nullopt;
  Run run = rest ? collect() : call_that_ended();
  run.follows_a_call = follows_a_call;
  if (!rest) return run;

  Findings& findings = run.report.findings;
  ReplyEnd end;
  std::memcpy(&end, rest->data() + contents.size(), sizeof end);
  if (end.mark != ReplyEnd::expected_mark) {
    findings.push_back(garbled_reply());
  } else if (end.failed_stage == ReplyEnd::Stage::done) {
    const std::size_t overrun = rest->find_first_not_of('\0');
    if (overrun < contents.size() && findings.empty())
      findings.push_back(written_guard_band(request.allocations[overrun]));
    run.contents = std::move(contents);
    return run;
  } else if (end.failed_stage == ReplyEnd::Stage::preparing && !request.is_sampled) {
    throw std::runtime_error(
        fmt::format("cannot set up the buffers of a case: {}. Is the device "
                    "short of memory?",
                    text_of(end.error_text)));
  } else if (findings.empty()) {
    findings.push_back(
        cuda_error(end.failed_stage, text_of(end.error_name), text_of(end.error_text)));
  }
  worker_.reset();
  return run;
}

std::optional<std::string> Runner::finish() {
  if (!worker_) return std::nullopt;
  const bool succeeded = worker_->wait(setup_.limits).succeeded();
  const process::Output output = worker_->take_output();
  worker_.reset();
  if (succeeded) return std::nullopt;
  return output.out + output.err;
}

/// False if the answer's own start-up code ended the worker.
bool Runner::start() {
  report_ = std::make_unique<process::ReportFile>();
  process::Command command = setup_.command;
  command.report = report_.get();
  calls_of_worker_ = 0;
  command.environment["WORKBOOK_SIM_REORDER"] = is_reordered_ ? "1" : "";
  worker_ = std::make_unique<process::Process>(command);
  if (is_signal(worker_->exchange("", 1, {}), Signal::started)) {
    const std::optional<std::string> loaded = exchange("", 1, loading_limits);
    if (!is_signal(loaded, Signal::cannot_load)) return loaded.has_value();
  }
  const process::Output output = worker_->take_output();
  process::require_working_sandbox(output);
  throw std::runtime_error(fmt::format(
      "the worker could not start. Build the workbook again, and check that programs may run from "
      "TMPDIR. It said:\n{}",
      support::trimmed(output.err + output.out)));
}

Run Runner::collect() {
  Run run;
  run.output = worker_->take_output();
  run.report = sim::decode_report(report_->take());
  return run;
}

}  // namespace harness
