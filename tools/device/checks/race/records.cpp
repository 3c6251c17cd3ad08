#include "checks/race/records.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "engine/lanes.hpp"

namespace sim {

RecordTable::RecordTable(std::uint64_t region_bytes)
    : line_count_(region_bytes / (4ULL * Layer::words) + 1),
      most_spans_(std::min<std::uint64_t>(line_count_ * Span::most_per_line, low_bits(29))),
      lines_(line_count_ * sizeof(Line)),
      spans_((most_spans_ + 1) * sizeof(Span)) {
  if (line_count_ * sizeof(Span) >= 2U << 20) spans_.expect_dense_use();  // They are made in order.
}

void RecordTable::add_span(std::uint64_t word, Span added) {
  Line& line = lines_.as<Line>()[word / Layer::words];
  Span before_first{{}, 0, static_cast<std::uint32_t>(line.spans / 2), 0};
  Span* last = &before_first;
  while (Span* span = after(*last)) {
    if (span->record.bits == added.record.bits && span->shift == added.shift) {
      span->words |= std::exchange(added.words, 0);
    }
    if (span->words != 0) {
      last = span;
      continue;
    }
    const std::uint32_t number = last->next;
    last->next = span->next;
    span->next = std::exchange(spare_span_, number);
  }
  if (added.words != 0) {
    last->next = spare_span_ != 0 ? spare_span_ : ++spans_made_;
    if (spare_span_ != 0) spare_span_ = span_at(spare_span_)->next;
    *after(*last) = added;
  }
  line.spans = before_first.next == 0 ? 0 : std::uintptr_t{before_first.next} * 2 + 1;
}

void RecordTable::spread_out(Line& line) {
  std::uint32_t number = std::exchange(line.spans, 0) / 2;
  while (Span* span = span_at(number)) {
    for (const unsigned word : EachLane{span->words}) {
      Layer** link = &line.layers;
      for (unsigned byte = 4 * word; byte < 4 * word + 4; byte += 1U << span->shift) {
        while (*link != nullptr && (*link)->records[word].bytes() != 0) link = &(*link)->next;
        if (*link == nullptr) *link = new_layer();
        (*link)->records[word] = span->record_of(byte);
      }
    }
    const std::uint32_t next = span->next;
    span->next = std::exchange(spare_span_, number);
    number = next;
  }
}

void RecordTable::forget_all() {
  const std::span lines(lines_.as<Line>(), line_count_);
  for (const Line& line : layers_made_ != 0 ? lines : lines.first(0)) {
    for (Layer* layer = line.has_spans() ? nullptr : line.layers; layer != nullptr;) {
      Layer* next = std::exchange(layer->next, spare_layer_);
      spare_layer_ = std::exchange(layer, next);
    }
  }
  std::ranges::fill(lines, Line{});
  spans_made_ = spare_span_ = 0;
}

Layer* RecordTable::new_layer() {
  if (spare_layer_ != nullptr) {
    Layer* layer = spare_layer_;
    spare_layer_ = layer->next;
    return &(*layer = {});
  }
  if (left_in_slab_ == 0) {
    // Slabs grow with use, so that a large buffer of which little is touched costs little.
    constexpr std::size_t fewest = 16;
    constexpr std::size_t most = (16U << 20) / sizeof(Layer);
    const std::size_t to_complete_a_pass = line_count_ - layers_made_ % line_count_;
    left_in_slab_ = std::min(std::clamp(3 * layers_made_, fewest, most), to_complete_a_pass);
    slabs_.emplace_back(left_in_slab_ * sizeof(Layer)).expect_dense_use();
    next_in_slab_ = slabs_.back().as<Layer>();
  }
  --left_in_slab_;
  ++layers_made_;
  return next_in_slab_++;
}

}  // namespace sim
