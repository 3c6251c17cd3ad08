#include "grader/judge/layout.hpp"

#include <fmt/format.h>

#include <cstring>
#include <numeric>

namespace harness {
namespace {

// NaNs that arithmetic never makes, so a cell that still holds one was never written.
std::uint64_t poison_for(const Buffer& buffer) {
  if (buffer.element.bytes == 2) return 0x7fa5'7fa5'7fa5'7fa5;
  return buffer.element.bytes == sizeof(double) ? 0x7ff5a5a5'a5a5a5a5 : 0x7fa5a5a5'7fa5a5a5;
}

std::string poisoned_cells(const Buffer& buffer, Random& random) {
  constexpr int most_draws = 64;
  const std::size_t size = buffer.element.bytes;
  const std::size_t count = buffer.cells();
  if (buffer.element.kind == Element::Kind::real)
    return repeated(poison_for(buffer), buffer.bytes());
  std::string cells(buffer.bytes(), '\0');
  for (std::size_t cell = 0; cell < count; ++cell) {
    char* at = cells.data() + cell * size;
    // Any integer may be a right answer, so draw until this one is not.
    for (int draw = 0; draw < most_draws; ++draw) {
      const std::uint64_t bits = random.next();
      std::memcpy(at, &bits, size);
      if (!buffer.accepts(cell, buffer.value(cells, cell))) break;
    }
  }
  return cells;
}

std::string with_padding(const Buffer& buffer, std::string_view cells, Random& random) {
  const std::size_t row_bytes = buffer.cols * buffer.element.bytes;
  std::string padded;
  padded.reserve(cells.size() / row_bytes * buffer.pitch_bytes);
  for (std::size_t start = 0; start < cells.size(); start += row_bytes) {
    padded.append(cells, start, row_bytes);
    padded += detail::bytes_of(random.bytes(buffer.pitch_bytes - row_bytes));
  }
  return padded;
}

std::string_view keep(Request& request, std::string made) {
  const auto owner = std::make_shared<const std::string>(std::move(made));
  request.owners.push_back(owner);
  return *owner;
}

/// What a buffer holds on entry: its cells, or where those would take too much room, one word.
struct Entry {
  std::string_view cells;
  std::optional<std::uint64_t> filling;
};

Entry entry_of(Request& request, const Buffer& buffer, Random& random) {
  constexpr std::size_t most_drawn_cells = 1 << 23;
  if (buffer.vast_bytes > 0) return {{}, buffer.filling * 0x1'0000'0001};
  if (buffer.is_input) return {buffer.initial, {}};
  if (buffer.cells() > most_drawn_cells && buffer.pitch_bytes == 0) return {{}, poison_for(buffer)};
  return {keep(request, poisoned_cells(buffer, random)), {}};
}

int add_allocation(Request& request, const Buffer& buffer, std::string name, const Entry& entry,
                   std::size_t start, std::size_t bytes) {
  request.allocations.push_back({.name = std::move(name),
                                 .elements = buffer.elements(),
                                 .element_bytes = buffer.element.bytes,
                                 .bytes = bytes,
                                 .on_host = buffer.on_host,
                                 .is_pinned = buffer.is_pinned,
                                 .is_managed = buffer.is_managed,
                                 .is_output = buffer.is_output,
                                 .is_garbage = !buffer.is_input,
                                 .content = entry.filling ? "" : entry.cells.substr(start, bytes),
                                 .filling = entry.filling,
                                 .vast_bytes = buffer.vast_bytes});
  return static_cast<int>(request.allocations.size()) - 1;
}

Placement place_rows(Request& request, const Buffer& buffer, const Entry& entry, Random& random) {
  const std::size_t rows = buffer.row_lengths.size();
  std::vector<std::size_t> starts = {0};
  for (const int row_length : buffer.row_lengths) {
    starts.push_back(starts.back() + row_length * buffer.element.bytes);
  }
  std::vector<std::size_t> order(rows);
  std::iota(order.begin(), order.end(), 0);
  for (std::size_t left = rows; left > 1; --left) {
    std::swap(order[left - 1], order[random.next() % left]);
  }

  std::vector<int> targets(rows, no_allocation);
  for (const std::size_t row : order) {
    if (buffer.row_lengths[row] == 0) continue;
    // The rows of a vast table are all one, which is as long as any of them.
    targets[row] = buffer.vast_bytes > 0 && row != order[0]
                       ? targets[order[0]]
                       : add_allocation(request, buffer, fmt::format("{}[{}]", buffer.name, row),
                                        entry, starts[row], starts[row + 1] - starts[row]);
  }
  Placement placement{.table = static_cast<int>(request.allocations.size()), .pieces = targets};
  std::erase(placement.pieces, no_allocation);
  request.allocations.push_back({.name = buffer.name,
                                 .elements = "row pointers",
                                 .element_bytes = sizeof(void*),
                                 .bytes = rows * sizeof(void*),
                                 .on_host = buffer.on_host,
                                 .content = keep(request, std::string(rows * sizeof(void*), '\0')),
                                 .targets = targets});
  return placement;
}

Placement place_buffer(Request& request, const Buffer& buffer, Random& random) {
  Entry entry = entry_of(request, buffer, random);
  if (!buffer.row_lengths.empty()) return place_rows(request, buffer, entry, random);
  std::size_t bytes = buffer.bytes();
  if (bytes == 0) return {};
  if (buffer.pitch_bytes > 0) {
    bytes = buffer.cells() / buffer.cols * buffer.pitch_bytes;
    if (!entry.filling) entry.cells = keep(request, with_padding(buffer, entry.cells, random));
  }
  return {.pieces = {add_allocation(request, buffer, buffer.name, entry, 0, bytes)}};
}

template <class Content>
std::string cells_among(const Buffer& buffer, const Placement& placement, const Content& content) {
  std::string cells;
  cells.reserve(buffer.bytes());
  if (buffer.pitch_bytes == 0) {
    for (const int piece : placement.pieces) cells += content(piece);
    return cells;
  }
  const std::string& padded = content(placement.pieces[0]);
  for (std::size_t start = 0; start < padded.size(); start += buffer.pitch_bytes) {
    cells.append(padded, start, buffer.cols * buffer.element.bytes);
  }
  return cells;
}

}  // namespace

Layout lay_out(const Call& call, Random& random) {
  Layout layout;
  for (const Buffer& buffer : call.buffers) {
    layout.placements.push_back(place_buffer(layout.request, buffer, random));
  }
  for (const Parameter& parameter : call.parameters) {
    Word word{.bits = parameter.bits};
    if (parameter.buffer >= 0) {
      const Placement& placement = layout.placements[parameter.buffer];
      const bool is_plain = placement.table == no_allocation && !placement.pieces.empty();
      word.allocation = is_plain ? placement.pieces[0] : placement.table;
    }
    layout.request.arguments.push_back(word);
  }
  return layout;
}

std::string gather_cells(const Buffer& buffer, const Placement& placement,
                         const std::vector<std::string>& contents) {
  return cells_among(buffer, placement,
                     [&](int piece) -> const std::string& { return contents[piece]; });
}

std::string cells_on_entry(const Buffer& buffer, const Placement& placement, const Layout& layout) {
  return cells_among(buffer, placement,
                     [&](int piece) { return layout.request.allocations[piece].on_entry(); });
}

}  // namespace harness
