#include "server/host_view.hpp"

#include <algorithm>
#include <cstring>
#include <ranges>
#include <span>

#include "report/few_cells.hpp"
#include "server/context.hpp"

namespace sim {

void HostView::set_mode(Mode mode) {
  mode_ = mode;
  next_sight_ = 0;
  input_bytes_seen_ = 0;
  has_news_ = true;
  if (mode != Mode::plain && mode != Mode::recorded) return;
  sights_.clear();
  recorded_bytes_ = 0;
}

/// By content, since a copy of an input may have come through any memory, and through a kernel.
bool HostView::is_of_inputs(const Allocation& from, std::span<const std::uint8_t> seen) const {
  constexpr std::size_t compared = 256;
  constexpr std::size_t longest_cell = 8;
  const auto is_input = [](const Allocation& allocation) {
    return !allocation.is_freed && !allocation.label.name.empty() &&
           !is_variable(allocation.origin) && allocation.written_in == 0;
  };
  if (is_input(from)) return true;
  // Equal cells could be anything.
  if (seen.size() < compared ||
      std::memcmp(seen.data(), &seen[longest_cell], compared - longest_cell) == 0) {
    return false;
  }
  return std::ranges::any_of(context_.device.memory.allocations(), [&](const Allocation& input) {
    return is_input(input) && memmem(input.data, input.bytes, seen.data(), compared) != nullptr;
  });
}

/// The old call's buffers are gone, so a table of rows must lead to the new ones.
void HostView::keep_addresses(const Disguise& disguise) const {
  std::uint64_t word = 0;
  for (std::size_t at = 0; at + sizeof word <= disguise.truth.size(); at += sizeof word) {
    std::memcpy(&word, &disguise.truth[at], sizeof word);
    const Allocation* target = context_.device.memory.near(word);
    if (target != nullptr && !target->is_freed && target->holds(word, 0))
      std::memcpy(disguise.data + at, &word, sizeof word);
  }
}

/// A call that cannot be recorded or replayed is stopped, and so proves nothing.
void HostView::show(const Allocation& from, std::uint64_t offset, std::uint64_t bytes) {
  constexpr std::uint64_t most_recorded_bytes = 256 << 20;
  constexpr std::size_t sights_compared = 16;
  const std::span seen(from.data + offset, bytes);
  if (mode_ == Mode::recorded) {
    const auto recent = sights_ | std::views::reverse | std::views::take(sights_compared);
    const auto same = std::ranges::find_if(
        recent, [&](const auto& sight) { return std::ranges::equal(*sight, seen); });
    const bool is_new = same == recent.end();
    if (is_new) recorded_bytes_ += bytes;
    if (recorded_bytes_ > most_recorded_bytes) context_.stop();
    sights_.push_back(is_new ? std::make_shared<const Bytes>(seen.begin(), seen.end()) : *same);
    return;
  }
  if (next_sight_ == sights_.size() || sights_[next_sight_]->size() != bytes) context_.stop();
  const Bytes& shown = *sights_[next_sight_++];
  if (mode_ == Mode::inputs_replayed) {
    if (!is_of_inputs(from, seen)) return;
    input_bytes_seen_ += bytes;
    if (input_bytes_seen_ <= bytes_of_a_few_cells) return;
  }
  disguises_.push_back({seen.data(), &shown, {seen.begin(), seen.end()}});
  std::ranges::copy(shown, seen.data());
  keep_addresses(disguises_.back());
}

/// Keeps the words that the host has stored meanwhile.
void HostView::show_truth() {
  constexpr std::size_t word = 4;
  for (const Disguise& disguise : disguises_ | std::views::reverse) {
    for (std::size_t at = 0; at < disguise.truth.size(); at += word) {
      const std::size_t bytes = std::min(word, disguise.truth.size() - at);
      if (std::memcmp(disguise.data + at, &(*disguise.shown)[at], bytes) == 0)
        std::memcpy(disguise.data + at, &disguise.truth[at], bytes);
    }
  }
  disguises_.clear();
  has_news_ = true;
}

void HostView::on_transfer(const Transfer& transfer) {
  show_truth();
  const bool reaches_host = transfer.to == nullptr || transfer.to->origin == Origin::registered;
  if (!is_in_scope_ || mode_ == Mode::plain || transfer.from == nullptr || !reaches_host) return;
  show(*transfer.from, transfer.from_offset, transfer.bytes);
}

void HostView::on_host_wait() { before_host_runs(); }

void HostView::before_host_runs() {
  if (!is_in_scope_ || mode_ == Mode::plain || !has_news_) return;
  show_truth();
  has_news_ = false;
  for (const Allocation& allocation : context_.device.memory.allocations()) {
    if (!allocation.is_freed && allocation.is_host_visible() &&
        allocation.origin != Origin::registered) {
      show(allocation, 0, allocation.bytes);
    }
  }
}

}  // namespace sim
