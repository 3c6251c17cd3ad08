/// @file
/// What a grader and its worker say to each other. The worker is told inputs, never answers.
///
/// The worker sends `Signal::started`, loads the module and sends `Signal::loaded`. After that each
/// request gets a reply whose size the grader knows beforehand. Contents follow a request's other
/// fields, so that neither side needs a second copy of a large case.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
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
  std::uint64_t bytes = 0;
  bool on_host = false;
  bool is_pinned = false;
  bool is_managed = false;
  bool is_output = false;
  bool is_garbage = false;  ///< It holds poison, and on the simulator counts as unset.
  /// Only on the grader's side. See `Request::owners`.
  std::string_view content = {};
  /// If there is one, it is repeated in place of a content. A sampled run reads it, and fills
  /// nothing.
  std::optional<std::uint64_t> filling = {};
  std::uint64_t vast_bytes = 0;  ///< Of its cells, in a sampled run.
  /// For a table, the allocation that each entry points to. Its content is zeros on the way in,
  /// and zeros on the way out unless the entries were changed.
  std::vector<int> targets = {};

  /// What it holds on entry.
  [[nodiscard]] std::string on_entry() const;
};

struct Word {
  std::uint64_t bits = 0;
  int allocation = no_allocation;  ///< If there is one, its address is passed in place of `bits`.
};

/// What host code is shown of the device's memory. See `sim::HostView`.
enum class HostView : std::uint8_t { plain, recorded, replayed, inputs_replayed };

/// Words and their replacements. See `sim::WordSwap`.
using Swaps = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

struct Request {
  std::vector<Allocation> allocations;
  std::vector<Word> arguments;
  /// Bytes whose last writers are wanted; `bits` is the offset in the allocation.
  std::vector<Word> questioned;
  bool follows_non_finite = false;  ///< One of those is part of a wrong NaN or infinity.
  std::uint64_t instructions = 0;
  std::uint64_t stalled_instructions = 0;  ///< Allowed while no block ends; 0 for no limit.
  double host_seconds = 0;
  bool needs_steps = false;  ///< The order of the work will be judged.
  bool is_sampled = false;   ///< The reply then has no contents.
  HostView host_view = HostView::plain;
  Swaps swapped_loads;
  Swaps swapped_stores;
  std::vector<std::shared_ptr<const void>> owners;  ///< Of the allocations' contents.
};

/// Ends a reply. Before it come the content of each allocation, and then a byte for each, which is
/// 1 if its guard bands were written.
struct ReplyEnd {
  static constexpr std::uint64_t expected_mark = 0x796c7065'72'6b6f62;
  enum class Stage : std::uint32_t { done, preparing, running, collecting };

  std::uint64_t mark = expected_mark;
  Stage failed_stage = Stage::done;
  std::array<char, 60> error_name{};
  std::array<char, 120> error_text{};
};

/// Small pieces are sent together up to this size, and large ones are copied in steps of it.
constexpr std::size_t piece_bytes = 256 << 10;

/// Sends the size of the fields, the fields, and the contents.
void encode_request(const Request& request, const std::function<void(std::string_view)>& send);
/// From the fields alone.
Request decode_request(std::string_view fields);

/// `bytes` of a word that is repeated.
std::string repeated(std::uint64_t word, std::size_t bytes);

}  // namespace harness
