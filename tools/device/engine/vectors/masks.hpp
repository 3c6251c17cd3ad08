/// @file
/// Sets of lanes as vector masks, and moves under them.
/// `vectors.cpp` includes this once for each instruction set.

namespace sim::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using U32 = std::uint32_t;
using S32 = std::int32_t;
using U64 = std::uint64_t;
using S64 = std::int64_t;

constexpr hn::CappedTag<U32, 16> words;
constexpr unsigned width = hn::MaxLanes(words);
constexpr Lanes one_vector = low_bits(width);
using Mask = hn::Mask<decltype(words)>;

HWY_INLINE auto load(const U32* from) { return hn::LoadU(words, from); }
HWY_INLINE auto all(U32 value) { return hn::Set(words, value); }

HWY_INLINE Mask mask_of(Lanes lanes, unsigned first) {
  static constexpr std::array<U32, 16> bits = {1,   2,   4,    8,    16,   32,   64,    128,
                                               256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
  return hn::TestBit(all(lanes >> first), load(bits.data()));
}

HWY_INLINE Lanes lanes_of(Mask mask, unsigned first) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(words, mask, bytes.data());
  return (bytes[0] | Lanes{bytes[1]} << 8) << first;
}

// NOLINTBEGIN(bugprone-macro-parentheses): it declares a variable
#define SIM_EACH_VECTOR(first) \
  _Pragma("GCC unroll 4") for (unsigned first = 0; (first) < warp_size; (first) += width)
// NOLINTEND(bugprone-macro-parentheses)

HWY_INLINE void copy_words(LaneWords& to, const LaneWords& from, Lanes lanes) {
  if (lanes == all_lanes) {
    SIM_EACH_VECTOR(at) hn::StoreU(load(&from[at]), words, &to[at]);
    return;
  }
  SIM_EACH_VECTOR(at) {
    hn::StoreU(hn::IfThenElse(mask_of(lanes, at), load(&from[at]), load(&to[at])), words, &to[at]);
  }
}

void broadcast(LaneValues& to, U64 value, Lanes lanes) {
  const auto low = all(static_cast<U32>(value));
  const auto high = all(static_cast<U32>(value >> 32));
  SIM_EACH_VECTOR(at) {
    const bool is_whole = lanes == all_lanes;
    hn::StoreU(is_whole ? low : hn::IfThenElse(mask_of(lanes, at), low, load(&to.low[at])), words,
               &to.low[at]);
    hn::StoreU(is_whole ? high : hn::IfThenElse(mask_of(lanes, at), high, load(&to.high[at])),
               words, &to.high[at]);
  }
}

Lanes lanes_that_hold(const LaneValues& predicate) {
  Lanes lanes = 0;
  SIM_EACH_VECTOR(at) lanes |= lanes_of(hn::TestBit(load(&predicate.low[at]), all(1)), at);
  return lanes;
}

}  // namespace
}  // namespace sim::HWY_NAMESPACE
