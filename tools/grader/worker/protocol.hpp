/// @file
/// What a grader and its worker say to each other. The worker is told inputs, never answers.
///
/// The worker sends `Signal::started`, loads the module and sends `Signal::loaded`. After that each
/// request, preceded by its size, gets a reply whose size the grader knows beforehand.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace harness {

enum class Signal : char { started = 'S', loaded = 'L', cannot_load = 'E' };

/// Exit status of a grader, or of the worker's `--probe`, on a machine with no GPU.
constexpr int skipped_status = 77;

constexpr int no_allocation = -1;

struct Allocation {
  std::string name;
  std::string elements;  ///< "floats"
  std::uint64_t element_bytes = 1;
  bool on_host = false;
  bool is_pinned = false;
  bool is_garbage = false;  ///< `content` is poison, and on the simulator counts as unset.
  std::string content;
  /// For a table, the allocation that each entry points to. Its content is zeros on the way in,
  /// and zeros on the way out unless the entries were changed.
  std::vector<int> targets;
};

struct Word {
  std::uint64_t bits = 0;
  int allocation = no_allocation;  ///< If there is one, its address is passed in place of `bits`.
};

struct Request {
  std::vector<Allocation> allocations;
  std::vector<Word> arguments;
  /// Bytes whose last writers are wanted; `bits` is the offset in the allocation.
  std::vector<Word> questioned;
  std::uint64_t instructions = 0;
  double host_seconds = 0;
  bool needs_steps = false;  ///< The order of the work will be judged.
  /// Allowed while no block ends; 0 for no limit. It is not sent: a worker reads it as it starts.
  std::uint64_t stalled_instructions = 0;
};

/// Starts a reply. For each allocation there follow a byte, which is 1 if its guard bands were
/// written, and its content.
struct ReplyHeader {
  static constexpr std::uint64_t expected_mark = 0x796c7065'72'6b6f62;
  enum class Stage : std::uint32_t { done, preparing, running, collecting };

  std::uint64_t mark = expected_mark;
  Stage failed_stage = Stage::done;
  std::array<char, 60> error_name{};
  std::array<char, 120> error_text{};
};

std::string encode_request(const Request& request);
Request decode_request(std::string_view bytes);
std::size_t reply_size(const Request& request);

}  // namespace harness
