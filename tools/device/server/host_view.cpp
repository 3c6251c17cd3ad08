#include "server/host_view.hpp"

#include <algorithm>
#include <cstring>
#include <ranges>
#include <span>

#include "server/context.hpp"

namespace sim {

void HostView::set_mode(Mode mode) {
  mode_ = mode;
  next_sight_ = 0;
  has_news_ = true;
  if (mode != Mode::plain && mode != Mode::recorded) return;
  disguises_.clear();
  sights_.clear();
  recorded_bytes_ = 0;
}

/// A call that cannot be recorded or replayed is stopped, and so proves nothing.
void HostView::show(std::uint8_t* data, std::uint64_t bytes, bool is_replayed) {
  constexpr std::uint64_t most_recorded_bytes = 256 << 20;
  constexpr std::size_t sights_compared = 16;
  const std::span seen(data, bytes);
  if (mode_ == Mode::recorded) {
    const auto recent = sights_ | std::views::reverse | std::views::take(sights_compared);
    const auto same = std::ranges::find_if(
        recent, [&](const auto& sight) { return std::ranges::equal(*sight, seen); });
    const bool is_new = same == recent.end();
    if (is_new && (recorded_bytes_ += bytes) > most_recorded_bytes) context_.stop();
    sights_.push_back(is_new ? std::make_shared<const Bytes>(seen.begin(), seen.end()) : *same);
    return;
  }
  if (next_sight_ == sights_.size() || sights_[next_sight_]->size() != bytes) context_.stop();
  const Bytes& shown = *sights_[next_sight_++];
  if (!is_replayed) return;
  disguises_.push_back({data, &shown, {seen.begin(), seen.end()}});
  std::ranges::copy(shown, data);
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
  const Allocation& from = *transfer.from;
  const bool is_input =
      !from.label.name.empty() && !is_variable(from.origin) && from.written_in == 0;
  show(from.data + transfer.from_offset, transfer.bytes, mode_ == Mode::replayed || is_input);
}

void HostView::on_host_wait() { before_host_runs(); }

void HostView::before_host_runs() {
  if (!is_in_scope_ || mode_ == Mode::plain || !has_news_) return;
  show_truth();
  has_news_ = false;
  for (const Allocation& allocation : context_.device.memory.allocations()) {
    if (!allocation.is_freed && allocation.is_host_visible() &&
        allocation.origin != Origin::registered) {
      show(allocation.data, allocation.bytes, mode_ == Mode::replayed);
    }
  }
}

}  // namespace sim
