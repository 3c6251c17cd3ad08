#include "bench/attempt.hpp"

#include <cstring>

#include "grader/judge/mishaps.hpp"
#include "harness/api/finding.hpp"
#include "process/channel.hpp"
#include "support/text.hpp"

namespace harness {
namespace {

using bench::Message;

static_assert(bench::message_descriptor == process::channel_descriptor);

// For our own code and the library's, whose first call may load hundreds of megabytes.
constexpr process::TimeLimits patient_limits = {.processor_seconds = 120, .asleep_seconds = 120};

template <std::size_t size>
std::string message_field(const std::array<char, size>& field) {
  return {field.data(), strnlen(field.data(), size)};
}

TimedSize& current_size(Attempt& attempt) { return attempt.sizes.at(attempt.sizes.size() - 1); }

sim::Finding wrong_output(Attempt& attempt, const std::string& kind, const std::string& text) {
  const std::string title = kind == "out-of-bounds" ? "out-of-bounds write" : "wrong result";
  return make_finding(kind, title + " at size " + current_size(attempt).label, text, "");
}

void keep_time(Attempt& attempt, const Message& message) {
  for (Samples& samples : current_size(attempt).samples) {
    if (samples.role == message.role) samples.seconds.push_back(message.number);
  }
}

/// False after the last message.
bool hear(Attempt& attempt, const Message& message) {
  using Kind = Message::Kind;
  const std::string text = message_field(message.text);
  const std::string detail = message_field(message.detail);
  switch (message.kind) {
    case Kind::device:
      attempt.card.name = text;
      attempt.card.memory_bytes = message.number;
      return true;
    case Kind::timer: attempt.card.timer = text; return true;
    case Kind::job:
      attempt.job = text;
      attempt.library = detail;
      return true;
    case Kind::library_missing: attempt.library_missing = text; return true;
    case Kind::size: attempt.sizes.push_back({text, detail}); return true;
    case Kind::work:
      current_size(attempt).samples.push_back({message.role, message.number, text});
      return true;
    case Kind::calling: attempt.culprit = message.role; return true;
    case Kind::returned: attempt.culprit.reset(); return true;
    case Kind::timed: keep_time(attempt, message); return true;
    case Kind::wrong: attempt.failure = wrong_output(attempt, detail, text); return false;
    case Kind::cuda_error:
      attempt.failure = cuda_error(ReplyEnd::Stage::running, detail, text);
      return false;
    case Kind::done: return false;
  }
  attempt.failure = garbled_reply();
  return false;
}

}  // namespace

Attempt attempt_timing(process::Command program, const process::TimeLimits& call_limits) {
  Attempt attempt;
  program.memory_limit = [] { return process::machine_memory_mb() / 2; };
  process::Process process(program);
  Message message;
  do {
    const bool in_answer = attempt.culprit == Role::answer || attempt.culprit == Role::solution;
    const std::optional<std::string> bytes =
        process.exchange("", sizeof message, in_answer ? call_limits : patient_limits);
    if (!bytes) {
      attempt.failure = early_end(process.wait());
      const std::vector<std::string> said =
          support::split_lines(support::trimmed(process.take_output().err));
      if (!said.empty()) attempt.failure->cause = "It said: " + support::printable(said.back());
      break;
    }
    std::memcpy(&message, bytes->data(), sizeof message);
  } while (hear(attempt, message));
  return attempt;
}

}  // namespace harness
