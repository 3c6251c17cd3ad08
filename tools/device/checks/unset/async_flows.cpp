#include "checks/unset/async_flows.hpp"

namespace sim {
namespace {

/// As if a load of one lane had read those bytes.
Taint read_with_origin(const SetBits& bits, const Access& reader, std::uint64_t offset,
                       unsigned bytes, UnsetOrigins& origins) {
  Taint taint = bits.read(offset, bytes);
  if (taint.bits != 0 && !origins.has_origin(taint))
    taint.origin = origins.of_read(reader, first_lane(reader.lanes), offset);
  return taint;
}

void taint_sum(const WarpgroupProduct& product, unsigned row, unsigned col, std::uint16_t origin) {
  const Fragment& sums = product.operation.d;
  const CellPlace place = sums.cells[row * sums.cols + col];
  for (const Path& path : product.party.paths) {
    if (!has_lane(path.lanes, place.lane)) continue;
    const std::uint64_t known = taint_of(*path.frame, place.slot, place.lane).bits;
    set_taint(*path.frame, place.slot, place.lane,
              {known | low_bits(sums.type.bits) << place.shift, origin, true});
  }
}

/// For each line of a factor, where an unset cell of it came from, or 0.
std::vector<std::uint16_t> origins_by_line(const SharedFactor& factor, const SetBits& shared,
                                           const Access& reader, UnsetOrigins& origins) {
  std::vector<std::uint16_t> by_line(factor.chunks.size() / 2);
  for (unsigned chunk = 0; chunk < factor.chunks.size(); ++chunk) {
    if (shared.is_set(factor.chunks[chunk], chunk_bytes)) continue;
    for (unsigned cell = 0; cell < chunk_bytes / factor.cell_bytes; ++cell) {
      const Taint taint =
          read_with_origin(shared, reader, factor.chunks[chunk] + cell * factor.cell_bytes,
                           factor.cell_bytes, origins);
      if (taint.bits != 0) by_line[factor.line_of(chunk, cell)] = taint.origin;
    }
  }
  return by_line;
}

Instruction read_of(unsigned bytes) {
  Instruction read;
  read.access_bytes = bytes;
  return read;
}

const Shape no_shape{};

}  // namespace

void follow_unset(const BulkBytes& bytes, SetBits& to, const SetBits* from, UnsetOrigins& origins) {
  const bool is_reduction = bytes.instruction.access == AccessKind::atomic;
  if (!is_reduction) to.set(bytes.to_offset, bytes.bytes);
  if (from == nullptr || from->is_set(bytes.from_offset, bytes.bytes)) return;
  constexpr unsigned word_bytes = 4;
  const Instruction read = read_of(word_bytes);
  const Access reader{bytes.warp,
                      read,
                      *bytes.from,
                      lane_bit(bytes.lane),
                      {0, no_shape},
                      true,
                      bytes.warp.frame->blame(bytes.instruction)};
  for (unsigned done = 0; done < bytes.bytes; done += word_bytes) {
    const unsigned count = std::min(word_bytes, bytes.bytes - done);
    const Taint taint = read_with_origin(*from, reader, bytes.from_offset + done, count, origins);
    if (taint.bits == 0) continue;
    if (bytes.to.space == Space::global && (taint.is_computed || is_reduction)) {
      origins.report(bytes.warp, bytes.instruction, bytes.lane, taint,
                     "was stored to global memory");
    } else {
      to.write(bytes.to_offset + done, count, taint);
    }
  }
}

void follow_unset(const WarpgroupProduct& product, const SetBits& shared, UnsetOrigins& origins) {
  const Instruction read = read_of(product.b.cell_bytes);
  const Access reader{product.warp,  read,          product.warp.block->shared,
                      lane_bit(0),   {0, no_shape}, true,
                      product.site()};
  const std::vector<std::uint16_t> rows = origins_by_line(product.a, shared, reader, origins);
  const std::vector<std::uint16_t> cols = origins_by_line(product.b, shared, reader, origins);
  for (unsigned row = 0; row < rows.size(); ++row) {
    for (unsigned col = 0; rows[row] != 0 && col < cols.size(); ++col)
      taint_sum(product, row, col, rows[row]);
  }
  for (unsigned col = 0; col < cols.size(); ++col) {
    for (unsigned row = 0; cols[col] != 0 && row < product.operation.d.rows; ++row)
      taint_sum(product, row, col, cols[col]);
  }
}

}  // namespace sim
