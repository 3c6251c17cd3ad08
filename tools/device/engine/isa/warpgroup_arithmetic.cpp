#include "engine/isa/warpgroup_arithmetic.hpp"

#include <climits>
#include <cmath>
#include <cstring>

#include "engine/isa/float_formats.hpp"
#include "engine/isa/lanewise.hpp"

namespace sim {
namespace {

constexpr unsigned rows_per_warp = 16;
constexpr unsigned lanes_per_row = 4;

/// By `FactorType`.
constexpr std::array<CellFormat, 5> cell_formats{
    {{5, 10}, {8, 7}, {8, 10, 13}, {4, 3, 0, false}, {5, 2}}};

/// Of eight columns, four lanes hold the even ones in one register and the odd ones in the next.
/// Columns are summed in that order, so that a register's cells stay together.
constexpr unsigned place_of_column(unsigned col) { return col / 8 * 8 + col % 2 * 4 + col % 8 / 2; }

template <class Cell, class Place>
void gather_cells(const std::uint8_t* shared, SharedFactor from, WideFactor& to, Place place_of) {
  for (unsigned chunk = 0; chunk < from.chunks.size(); ++chunk) {
    std::array<Cell, chunk_bytes / sizeof(Cell)> cells;
    std::memcpy(cells.data(), shared + from.chunks[chunk], chunk_bytes);
    const unsigned step = from.step_of(chunk, 0);
    const unsigned line = from.line_of(chunk, 0);
    if (from.is_transposed) {
      for (unsigned at = 0; at < cells.size(); ++at) to.bits[step][place_of(line + at)] = cells[at];
    } else {
      for (unsigned at = 0; at < cells.size(); ++at) to.bits[step + at][place_of(line)] = cells[at];
    }
  }
}

template <class Place>
void gather_shared(const Block& block, SharedFactor from, WideFactor& to, Place place_of) {
  if (from.cell_bytes == 1) gather_cells<std::uint8_t>(block.shared.data, from, to, place_of);
  if (from.cell_bytes == 2) gather_cells<std::uint16_t>(block.shared.data, from, to, place_of);
  if (from.cell_bytes == 4) gather_cells<std::uint32_t>(block.shared.data, from, to, place_of);
}

/// Lanes that came to the instruction at different times have different frames.
LaneValues* registers_of(const Party& party, unsigned lane) {
  const auto has_it = [&](const Path& path) { return has_lane(path.lanes, lane); };
  return std::ranges::find_if(party.paths, has_it)->frame->registers.data();
}

void gather_registers(const WarpgroupProduct& part, WideFactor& to, unsigned first_row) {
  const Fragment& from = part.operation.a;
  for (unsigned cell = 0; cell < from.cells.size(); ++cell) {
    const CellPlace place = from.cells[cell];
    const std::uint32_t word = registers_of(part.party, place.lane)[place.slot].low[place.lane];
    to.bits[cell % from.cols][first_row + cell / from.cols] =
        (word >> place.shift) & low_bits(from.type.bits);
  }
}

void read_cells(WideFactor& factor, FactorForm form, unsigned lines) {
  factor.lines = lines;
  factor.depth = 2 * chunk_bytes / bytes_of(form.type);
  if (form.type < FactorType::s8) {
    return vector_unit.read_wide_cells(factor, cell_formats[static_cast<unsigned>(form.type)],
                                       form.is_negated);
  }
  for (unsigned step = 0; form.type == FactorType::s8 && step < factor.depth; ++step) {
    for (std::uint32_t& bits : factor.bits[step]) bits = (bits ^ 0x80) - 0x80;
  }
}

/// One row of a warp's accumulators, in the order of `place_of_column`.
class AccumulatorRow {
 public:
  AccumulatorRow(const WarpgroupProduct& part, unsigned row)
      : sums_(part.operation.d), first_lane_(row % 8 * lanes_per_row), lower_half_(row / 8) {
    for (unsigned lane = 0; lane < lanes_per_row; ++lane)
      registers_[lane] = registers_of(part.party, first_lane_ + lane);
  }

  void read(std::uint32_t* cells) const {
    for_each_word([&](unsigned place, const std::uint32_t* words, unsigned count) {
      std::memcpy(cells + place, words, count * sizeof *words);
    });
    for (unsigned place = 0; is_half() && place < sums_.cols; ++place) {
      if (place % 8 >= lanes_per_row) continue;
      cells[place + lanes_per_row] = cells[place] >> 16;
      cells[place] &= 0xffff;
    }
  }

  void write(std::uint32_t* cells) const {
    for (unsigned place = 0; is_half() && place < sums_.cols; ++place) {
      if (place % 8 < lanes_per_row) cells[place] |= cells[place + lanes_per_row] << 16;
    }
    for_each_word([&](unsigned place, std::uint32_t* words, unsigned count) {
      std::memcpy(words, cells + place, count * sizeof *words);
    });
  }

 private:
  [[nodiscard]] bool is_half() const { return sums_.type.bits == 16; }

  /// Calls `visit(place, words, count)`. Each eight columns take two registers for the upper rows
  /// and two for the lower ones, or with halves, one for each.
  template <class Visit>
  void for_each_word(const Visit& visit) const {
    const unsigned per_half = is_half() ? 1 : 2;
    const Slot* slots = &sums_.slots[lower_half_ * per_half];
    const unsigned eights = sums_.cols / 8;
    const auto visit_lanes = [&](unsigned lane, auto count) {
      LaneValues* registers = registers_[lane];
      const unsigned word = first_lane_ + lane;
      for (unsigned odd = 0; odd < per_half; ++odd) {
        for (unsigned eight = 0; eight < eights; ++eight) {
          visit(8 * eight + odd * lanes_per_row + lane,
                &registers[slots[2 * eight * per_half + odd]].low[word], count);
        }
      }
    };
    if (std::ranges::count(registers_, registers_[0]) == lanes_per_row)
      return visit_lanes(0, std::integral_constant<unsigned, lanes_per_row>());
    for (unsigned lane = 0; lane < lanes_per_row; ++lane) visit_lanes(lane, 1U);
  }

  const Fragment& sums_;
  unsigned first_lane_;
  unsigned lower_half_;
  std::array<LaneValues*, lanes_per_row> registers_{};
};

using RowBits = std::array<std::uint32_t, WideFactor::longest>;

void add_integer_row(const WideFactor& a, unsigned row, const WideFactor& b, bool saturates,
                     RowBits& cells) {
  RowBits totals{};
  for (unsigned step = 0; step < b.depth; ++step) {
    for (std::size_t col = 0; col < b.lines; ++col)
      totals[col] += a.bits[step][row] * b.bits[step][col];
  }
  for (unsigned col = 0; col < b.lines; ++col) {
    const std::int64_t sum = std::int64_t{static_cast<std::int32_t>(cells[col])} +
                             static_cast<std::int32_t>(totals[col]);
    cells[col] = saturates ? std::clamp<std::int64_t>(sum, INT_MIN, INT_MAX) : sum;
  }
}

/// Edge tiles are mostly zeros, and adding zeros needs no products.
bool is_zero_line(const WideFactor& factor, unsigned line) {
  std::uint32_t bits = 0;
  for (unsigned step = 0; step < factor.depth; ++step) bits |= factor.bits[step][line];
  return bits == 0;
}

/// All that it does to a float is to drop the sign of a zero and the payload of a NaN.
void add_zeros(std::span<std::uint32_t> cells) {
  for (std::uint32_t& cell : cells) cell = cell == 0x80000000 ? 0 : float_bits(as_float(cell));
}

void add_float_row(const WideFactor& a, unsigned row, const WideFactor& b, Type sum_type,
                   RowBits& cells) {
  const bool in_half = sum_type == ptx::f16;
  // Factors of one byte, of which there are 32 to a sum, keep far fewer bits.
  const bool is_coarse = b.depth == WideFactor::deepest;
  const SumRule rule{is_coarse ? 13 : 25, in_half ? -21 : -133, in_half ? -14 : -126,
                     is_coarse ? 13 : 23};
  const std::size_t cols = b.lines;
  WideSums sums;
  for (std::size_t col = 0; in_half && col < cols; ++col)
    cells[col] = round_to(float_value(cells[col], sum_type), ptx::f32);
  std::memcpy(sums.floats.data(), cells.data(), cols * sizeof(float));
  vector_unit.add_wide_products(a, row, b, rule, sums);

  for (std::size_t col = 0; (in_half || !a.is_finite || !b.is_finite) && col < cols; ++col) {
    double plain = as_float(cells[col]);
    for (unsigned step = 0; (!a.is_finite || !b.is_finite) && step < b.depth; ++step)
      plain += double{a.values[step][row]} * b.values[step][col];
    if (!std::isfinite(plain))
      sums.exact[col] = sums.floats[col] = as_float(float_bits(static_cast<float>(plain)));
  }
  if (!in_half) std::memcpy(cells.data(), sums.floats.data(), cols * sizeof(float));
  for (std::size_t col = 0; in_half && col < cols; ++col) {
    cells[col] = round_to(sums.exact[col], sum_type);
    if (cells[col] == 0x8000) cells[col] = 0;  // What underflows loses its sign.
  }
}

}  // namespace

void multiply_in_warpgroup(std::span<const WarpgroupProduct> parts, ProductForm form,
                           bool saturates) {
  thread_local std::vector<WideFactor> factors(2);
  WideFactor& a = factors[0];
  WideFactor& b = factors[1];
  const Block& block = *parts.front().warp.block;
  const Fragment& sums = parts.front().operation.d;
  gather_shared(block, parts.front().b, b, [](unsigned col) { return place_of_column(col); });
  for (unsigned warp = 0; warp < parts.size(); ++warp) {
    const unsigned first_row = warp * rows_per_warp;
    gather_shared(block, parts[warp].a, a, [&](unsigned row) { return first_row + row; });
    gather_registers(parts[warp], a, first_row);
  }
  read_cells(a, form.a, parts.size() * rows_per_warp);
  read_cells(b, form.b, sums.cols);
  const bool may_skip_zeros =
      sums.type == ptx::f32 && b.depth < WideFactor::deepest && a.is_finite && b.is_finite;
  while (may_skip_zeros && b.lines > 0 && is_zero_line(b, b.lines - 1)) --b.lines;
  b.lines = round_up(b.lines, 8);

  for (unsigned row = 0; row < a.lines; ++row) {
    const WarpgroupProduct& part = parts[row / rows_per_warp];
    const AccumulatorRow accumulators(part, row % rows_per_warp);
    RowBits cells;
    part.accumulates ? accumulators.read(cells.data()) : cells.fill(0);
    if (may_skip_zeros && is_zero_line(a, row)) {
      add_zeros(std::span(cells).first(sums.cols));
    } else if (sums.type.is_float()) {
      add_float_row(a, row, b, sums.type, cells);
      add_zeros(std::span(cells).subspan(b.lines, sums.cols - b.lines));
    } else {
      add_integer_row(a, row, b, saturates, cells);
    }
    accumulators.write(cells.data());
  }
}

}  // namespace sim
