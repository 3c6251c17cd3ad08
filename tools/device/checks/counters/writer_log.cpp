#include "checks/counters/writer_log.hpp"

#include <algorithm>
#include <ranges>

#include "checks/wording.hpp"

namespace sim {
namespace {

constexpr unsigned follows_bit = warp_size;
constexpr unsigned event_shift = 6;
constexpr std::size_t most_events = std::size_t{1} << 24;
constexpr std::uint64_t most_steps = 2'000'000;  // Well under a second.

struct WriterMarks {
  explicit WriterMarks(std::uint64_t bytes) : pages((bytes + 4) * sizeof(std::uint32_t)) {}
  Pages pages;
};

}  // namespace

WriterLog::Mark* WriterLog::marks_of(Allocation& allocation) {
  return allocation.attached<WriterMarks>(allocation.bytes).pages.as<Mark>();
}

WriterLog::Mark WriterLog::add(const Event& event) {
  if (events_.size() == most_events) return 0;
  events_.push_back(event);
  return static_cast<Mark>(events_.size() - 1) << event_shift;
}

void WriterLog::on_launch_begin(const Grid& grid) {
  launches_.push_back({grid.blocks, grid.threads});
  context_.device.tells_steps = steps_ < most_steps && flaws_.can_happen_in(*grid.kernel);
}

void WriterLog::on_step(Warp& warp, const Instruction& instruction, Lanes lanes) {
  flaws_.before_step(warp, instruction, lanes);
  context_.device.tells_steps = ++steps_ < most_steps;
}

void WriterLog::on_access(const Access& access) {
  const bool follows_flaws = context_.device.tells_steps;
  if (follows_flaws) flaws_.follow(access);
  if (access.kind() == AccessKind::load || access.region.space != Space::global) return;
  const Event event{.launch = static_cast<std::uint32_t>(launches_.size()),
                    .site = access.site(),
                    .block = access.warp.block->index,
                    .first_thread = access.warp.thread(0),
                    .is_atomic = access.kind() == AccessKind::atomic};
  const Mark mark = add(event);
  for (const unsigned lane : EachLane{access.lanes}) {
    Mark* marks = marks_of(access.allocation()) + access.offsets[lane];
    const Event& before = events_[*marks >> event_shift];
    const bool follows = before.launch == event.launch &&
                         (before.block != event.block || (*marks & follows_bit) != 0);
    std::fill_n(marks, access.bytes(), mark | (follows ? follows_bit : 0) | lane);
    if (!follows_flaws) continue;
    if (const Flaws::Number flaw = flaws_.written_by(access, lane)) written_flaws_[*marks] = flaw;
  }
}

void WriterLog::on_transfer(const Transfer& transfer) {
  if (transfer.is_release) return;
  std::vector<Mark> marks(transfer.bytes, add({.call = transfer.operation.call}));
  if (transfer.from != nullptr) {
    // What a kernel computed is still its doing after a copy.
    const Mark* copied = marks_of(*transfer.from) + transfer.from_offset;
    for (std::uint64_t at = 0; at < transfer.bytes; ++at) {
      if (events_[copied[at] >> event_shift].launch != 0) marks[at] = copied[at];
    }
  }
  if (transfer.to != nullptr) {
    std::ranges::copy(marks, marks_of(*transfer.to) + transfer.to_offset);
  } else if (transfer.from != nullptr) {
    const std::uint8_t* bytes = transfer.from->data + transfer.from_offset;
    downloads_.push_back(
        {transfer.host_destination, {bytes, bytes + transfer.bytes}, std::move(marks)});
  }
}

WriterLog::Mark WriterLog::mark_at(std::uint64_t address) {
  Allocation* allocation = context_.device.memory.near(address);
  if (allocation != nullptr && !allocation->is_freed && allocation->holds(address, 1)) {
    return marks_of(*allocation)[address - allocation->address];
  }
  for (const Download& download : std::views::reverse(downloads_)) {
    const std::uint64_t offset = address - download.address;
    if (offset >= download.bytes.size()) continue;
    char present = 0;
    context_.device.host.read(address, &present, 1);
    return present == download.bytes[offset] ? download.marks[offset] : 0;
  }
  return 0;
}

Writer WriterLog::writer_of(std::uint64_t address) {
  const Mark mark = mark_at(address);
  if (mark >> event_shift == 0) return {};
  const Event& event = events_[mark >> event_shift];
  const Site site = event.launch == 0 ? context_.host_calls.site_of(event.call) : event.site;
  Writer writer;
  if (site != no_site) writer.where = context_.device.sites[site];
  if (event.launch == 0) return writer;

  Grid grid;
  grid.blocks = launches_[event.launch - 1].blocks;
  grid.threads = launches_[event.launch - 1].threads;
  writer.thread = thread_name(grid, event.block, event.first_thread + mark % warp_size);
  writer.launch = event.launch;
  writer.block = event.block;
  writer.is_atomic = event.is_atomic;
  writer.follows_another_block = (mark & follows_bit) != 0;
  if (const auto found = written_flaws_.find(mark); found != written_flaws_.end()) {
    writer.flaw = flaws_[found->second].story;
    writer.flaw_at = context_.device.sites[flaws_[found->second].site];
  }
  return writer;
}

}  // namespace sim
