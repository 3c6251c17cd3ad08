// Each warp waits at a `wgmma` for the other three, and the last to come makes the whole product.
// So when one warp has waited for it, its tiles are free, which programs rely on.
#include "engine/isa/warpgroup_products.hpp"

#include "engine/addresses.hpp"
#include "engine/core.hpp"
#include "engine/isa/access_decoding.hpp"
#include "engine/isa/matrix_collectives.hpp"
#include "engine/isa/matrix_decoding.hpp"
#include "engine/isa/mbarriers.hpp"
#include "engine/isa/stalls.hpp"
#include "engine/isa/warpgroup_arithmetic.hpp"

namespace sim {
namespace {

constexpr unsigned warp_rows = 16;

/// A warp that has come to a `wgmma`.
struct ProductArrival {
  std::vector<Path> paths;  ///< Empty if it has not.
  std::array<std::uint64_t, 2> descriptors{};
  bool accumulates = false;
};
using ProductArrivals = std::vector<ProductArrival>;

std::span<ProductArrival> arrivals_beside(const Warp& warp) {
  const std::size_t places = round_up(warp.block->warps.size(), warps_per_warpgroup);
  return std::span(warp.block->while_running.attached<ProductArrivals>(places))
      .subspan(warp.index - warp.index % warps_per_warpgroup, warps_per_warpgroup);
}

/// Its distances are in bytes.
struct TileDescriptor {
  explicit TileDescriptor(std::uint64_t bits)
      : start(field(bits, 0)),
        leading(field(bits, 16)),
        stride(field(bits, 32)),
        first_line(bits >> 49 & 7),
        width(bits >> 62 == 0 ? chunk_bytes : 256 >> (bits >> 62)) {}

  static std::uint32_t field(std::uint64_t bits, unsigned first) {
    return (bits >> first & low_bits(14)) * chunk_bytes;
  }

  [[nodiscard]] std::uint32_t chunk_at(unsigned line, unsigned step, bool is_transposed) const {
    const bool is_swizzled = width != chunk_bytes;
    std::uint32_t distance = 0;
    if (is_transposed) {
      const unsigned along = line * 2;
      distance = along % width + along / width * (is_swizzled ? leading : stride) +
                 step % 8 * width + step / 8 * (is_swizzled ? stride : leading);
    } else {
      const unsigned second_half = is_swizzled ? chunk_bytes : leading;
      distance = line % 8 * width + line / 8 * stride + (step == 0 ? 0 : second_half);
    }
    return swizzled(start + distance, width, first_line);
  }

  std::uint32_t start;
  std::uint32_t leading;
  std::uint32_t stride;
  unsigned first_line;
  unsigned width;  ///< Of the swizzle.
};

/// A descriptor has only the low bits of an address, which are those of a GPU.
std::uint32_t place_of_array(const Grid& grid, const Array& array) {
  return (addresses::shared_address(&array - grid.shared_arrays.data()) + array.skew) %
         addresses::shared_places;
}

SharedFactor find_factor(const Warp& warp, Site site, std::uint64_t bits, FactorForm form,
                         unsigned lines, std::vector<std::uint32_t>& chunks) {
  if (form.is_in_registers) return {};
  const TileDescriptor tile(bits);
  const unsigned cell_bytes = bytes_of(form.type);
  SharedFactor factor{{}, form.is_transposed, cell_bytes, 2 * chunk_bytes / cell_bytes};
  // Higher bits of a simulated address spill into the next field, where a GPU's are zero.
  if ((bits >> 14 & 3) != 0 && (form.is_transposed || tile.width == chunk_bytes)) {
    throw KernelStop{KernelStop::Reason::unsupported, &warp, 0, site,
                     "a matrix descriptor whose address was not cut to 18 bits, with & 0x3FFFF"};
  }
  const Grid& grid = *warp.grid;
  const auto array = std::ranges::find_if(grid.shared_arrays, [&](const Array& candidate) {
    return tile.start - place_of_array(grid, candidate) < candidate.bytes;
  });
  if (array == grid.shared_arrays.end())
    stop_for({AsyncMisuse::Problem::tile_outside, &warp, 0, site});
  const std::uint32_t first = place_of_array(grid, *array);

  chunks.resize(2 * lines);
  std::uint64_t end = 0;
  for (unsigned chunk = 0; chunk < chunks.size(); ++chunk) {
    const std::uint32_t inside =
        tile.chunk_at(factor.line_of(chunk, 0), factor.step_of(chunk, 0), form.is_transposed) -
        first;
    end = std::max(end, std::uint64_t{inside} + chunk_bytes);
    chunks[chunk] = array->offset + inside;
  }
  if (end > array->bytes) {
    const std::uint64_t start = tile.start - first;
    stop_for({AsyncMisuse::Problem::tile_outside, &warp, 0, site, start,
              static_cast<std::uint32_t>(end - start), &*array});
  }
  factor.chunks = chunks;
  return factor;
}

void demand_agreement(std::span<const Warp> warps, std::span<const ProductArrival> arrivals) {
  const ProductArrival& first = arrivals.front();
  for (unsigned index = 1; index < arrivals.size(); ++index) {
    const ProductArrival& own = arrivals[index];
    if (&own.paths.front().instruction() == &first.paths.front().instruction() &&
        own.descriptors == first.descriptors) {
      continue;
    }
    const AsyncMisuse other{{}, warps.data(), 0, first.paths.front().site()};
    stop_for({.problem = AsyncMisuse::Problem::warps_differ,
              .warp = &warps[index],
              .lane = 0,
              .site = own.paths.front().site(),
              .other = &other});
  }
}

void make_product(std::span<Warp> warps, std::span<const ProductArrival> arrivals) {
  demand_agreement(warps, arrivals);
  const Path& path = arrivals.front().paths.front();
  const Instruction& instruction = path.instruction();
  const MatrixOperation& operation = path.frame->function->matrix_operations[instruction.target];
  const auto form = std::bit_cast<ProductForm>(instruction.offset);
  const auto [left, right] = arrivals.front().descriptors;
  thread_local std::array<std::vector<std::uint32_t>, 2> chunks;
  const SharedFactor a =
      find_factor(warps[0], path.site(), left, form.a, warps.size() * warp_rows, chunks[0]);
  const SharedFactor b =
      find_factor(warps[0], path.site(), right, form.b, operation.d.cols, chunks[1]);

  std::array<Party, warps_per_warpgroup> parties;
  std::vector<WarpgroupProduct> parts;
  const bool overlaps_loads = has_unawaited_bytes(*warps[0].block);
  const std::size_t share = a.chunks.size() / warps.size();
  for (unsigned index = 0; index < warps.size(); ++index) {
    parties[index] = {arrivals[index].paths, all_lanes, all_lanes};
    parts.push_back({warps[index], parties[index], operation, a, b, arrivals[index].accumulates,
                     overlaps_loads});
    parts.back().a.chunks = a.chunks.subspan(index * share, share);
  }
  multiply_in_warpgroup(parts, form, instruction.saturate);

  Core& core = *warps[0].core;
  // So that a loop of these spends a budget of instructions about as fast as any other.
  core.instructions += 2 * operation.d.cols;
  for (const WarpgroupProduct& part : parts) {
    for (const Path& own : part.accumulates ? std::span<const Path>() : part.party.paths) {
      for (const Slot slot : operation.d.slots) own.frame->unset[slot] &= ~own.lanes;
    }
    pass_on_unset_factors(part.warp, part.party);
    core.tell<&Observer::on_warpgroup_product>(part);
  }
}

/// The sources are two descriptors, and whether to add to the accumulators.
void arrive_at_product(Warp& warp, const Party& party) {
  gather_warp(warp, party);
  const Path& path = party.paths.front();
  const auto value = [&](unsigned which) {
    return path.frame->read(path.instruction().sources[which].slot)[first_lane(path.lanes)];
  };
  const std::span arrivals = arrivals_beside(warp);
  const unsigned place = warp.index % warps_per_warpgroup;
  ProductArrival& own = arrivals[place];
  own.paths.assign(party.paths.begin(), party.paths.end());
  own.descriptors = {value(0), value(1)};
  own.accumulates = (value(2) & 1) != 0;
  if (std::ranges::any_of(arrivals, [](const auto& other) { return other.paths.empty(); })) return;
  make_product(std::span(warp.block->warps).subspan(warp.index - place, arrivals.size()), arrivals);
  for (ProductArrival& arrival : arrivals) arrival.paths.clear();
  note_progress(*warp.block);
}

/// Its result says whether the warp must go on waiting.
void wait_for_warpgroup(Warp& warp, const Instruction& instruction, Lanes lanes) {
  const std::span arrivals = arrivals_beside(warp);
  const unsigned place = warp.index % warps_per_warpgroup;
  const bool must_wait = !arrivals[place].paths.empty();
  broadcast(warp.result(instruction), must_wait ? 1 : 0, lanes);
  if (!must_wait) return;
  AsyncMisuse stall{AsyncMisuse::Problem::warps_missing, &warp, first_lane(lanes),
                    warp.frame->blame(instruction)};
  for (unsigned other = 0; other < arrivals.size(); ++other) {
    if (!arrivals[other].paths.empty()) continue;
    stall.value = warp.index - place + other;
    if (stall.value >= warp.block->warps.size() || warp.block->warps[stall.value].live == 0)
      stop_for(stall);
  }
  note_stall(warp, lanes, stall);
  warp.yield_soon();
}

void emit_wait_for_warpgroup(Decoder& decoder) {
  std::vector<Instruction>& code = decoder.builder().function().code;
  const Slot must_wait = decoder.temporary();
  const std::size_t start = code.size();
  // A lane that the statement's own guard keeps out has not arrived, and so does not wait.
  decoder.emit(wait_for_warpgroup, ptx::pred, must_wait, {}).guard = discard_slot;
  Instruction& again = decoder.emit(Control::branch);
  again.guard = must_wait;
  again.guard_negated = false;
  decoder.builder().aim_last_branch_at(start);
}

FactorType take_factor_type(Decoder& decoder) {
  return FactorType{decoder.take_first({"f16", "bf16", "tf32", "e4m3", "e5m2", "s8", "u8"})};
}

unsigned take_product_width(Decoder& decoder, unsigned depth) {
  for (unsigned cols = 8; cols <= WideFactor::longest; cols += 8) {
    if (decoder.take("m64n" + std::to_string(cols) + 'k' + std::to_string(depth))) return cols;
  }
  throw Unsupported("");
}

/// `d, a, b, scale-d`, and for floats `scale-a, scale-b`, and for 16 bits `trans-a, trans-b`.
void decode_warpgroup_product(Decoder& decoder) {
  const Type sum_type = decoder.take_type();
  ProductForm form{};
  form.a.type = take_factor_type(decoder);
  form.b.type = take_factor_type(decoder);
  form.a.is_in_registers = decoder.operand(1).kind == ptx::Operand::Kind::vector;
  const unsigned cell_bytes = bytes_of(form.a.type);
  require(cell_bytes == bytes_of(form.b.type) && sum_type.bits >= 16 && sum_type.bits <= 32 &&
          sum_type.is_float() == (form.a.type < FactorType::s8) &&
          sum_type.is_float() == (form.b.type < FactorType::s8));
  if (sum_type.is_float()) {
    form.a.is_negated = decoder.operand(4).value != 1;
    form.b.is_negated = decoder.operand(5).value != 1;
  }
  if (cell_bytes == 2) {
    form.a.is_transposed = !form.a.is_in_registers && decoder.operand(6).value != 0;
    form.b.is_transposed = decoder.operand(form.a.is_in_registers ? 6 : 7).value != 0;
  }
  const unsigned depth = 2 * chunk_bytes / cell_bytes;
  const unsigned cols = take_product_width(decoder, depth);
  const Type cell{ptx::Family::bits, static_cast<std::uint8_t>(8 * cell_bytes)};

  MatrixOperation operation{{cell, warp_rows, depth, {}, {}}, {cell, depth, cols, {}, {}}, {}, {}};
  if (form.a.is_in_registers) {
    const FragmentLayout layout = fragment_layout({warp_rows, 8, depth}, MatrixRole::a, cell);
    operation.a = layout.in_slots(fragment_sources(decoder, 1, layout));
  }
  const FragmentLayout sums{sum_type, warp_rows, cols, 2};
  operation.c = operation.d = sums.in_slots(fragment_sources(decoder, 0, sums));
  const std::vector<Source> sources{
      form.a.is_in_registers ? decoder.constant(0) : decoder.source(1, ptx::b64),
      decoder.source(2, ptx::b64), decoder.source(3, ptx::pred)};

  std::vector<MatrixOperation>& operations = decoder.builder().function().matrix_operations;
  Instruction& arrival = emit_matrix_collective(decoder, arrive_at_product, sources);
  arrival.offset = std::bit_cast<std::uint64_t>(form);
  arrival.saturate = decoder.take("satfinite");
  arrival.target = operations.size();
  operations.push_back(std::move(operation));
  emit_wait_for_warpgroup(decoder);
}

void step_with_whole_warp(Warp& warp, const Party& party) {
  gather_warp(warp, party);
  const Path& path = party.paths.front();
  warp.core->tell<&Observer::on_async_step>(warp, party.lanes, AsyncStep{path.instruction().mode},
                                            static_cast<unsigned>(path.instruction().offset));
}

}  // namespace

void decode_wgmma(Decoder& decoder) {
  require(decoder.take("sync") && decoder.take("aligned"));
  if (decoder.take("mma_async")) return decode_warpgroup_product(decoder);
  constexpr std::array steps{AsyncStep::product_fence, AsyncStep::commit_products,
                             AsyncStep::await_products};
  const AsyncStep step = steps[decoder.take_one({"fence", "commit_group", "wait_group"})];
  Instruction& instruction = emit_matrix_collective(decoder, step_with_whole_warp);
  instruction.mode = static_cast<std::uint8_t>(step);
  if (step == AsyncStep::await_products) instruction.offset = decoder.operand(0).value;
}

}  // namespace sim
