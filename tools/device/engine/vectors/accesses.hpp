/// @file
/// Finds the shape of an access, and moves its words.
/// `vectors.cpp` includes this once for each instruction set.

namespace sim::HWY_NAMESPACE {
namespace {

/// Each lane gets the value of the lane below it. It is put together in registers, since a load
/// that straddles two recent stores has to wait for both.
HWY_INLINE auto from_below(const LaneWords& values, unsigned at) {
  static constexpr std::array<S32, 17> places = {0, 0, 1,  2,  3,  4,  5,  6, 7,
                                                 8, 9, 10, 11, 12, 13, 14, 15};
  const auto carried = all(values[at == 0 ? 0 : at - 1]);
  return hn::IfThenElse(
      hn::FirstN(words, 1), carried,
      hn::TableLookupLanes(load(&values[at]), hn::SetTableIndices(words, places.data())));
}

HWY_INLINE void work_out(Shape& shape, const LaneWords& addresses) {
  const U32 first = addresses[first_lane(shape.lanes)];
  SIM_EACH_VECTOR(at) {
    const auto distance = hn::Sub(load(&addresses[at]), all(first));
    hn::StoreU(hn::IfThenElseZero(mask_of(shape.lanes, at), distance), words, &shape.distances[at]);
  }
  S32 least = 0;
  S32 most = 0;
  U32 bits = 0;
  for (const U32 distance : shape.distances) {
    least = std::min(least, static_cast<S32>(distance));
    most = std::max(most, static_cast<S32>(distance));
    bits |= distance;
  }
  shape.below = 0 - static_cast<U32>(least);
  shape.spread = shape.below + most;
  shape.is_aligned = (bits & (shape.bytes - 1)) == 0;
  SIM_EACH_VECTOR(at) {
    const auto step = hn::Add(hn::Add(load(&shape.distances[at]), all(shape.below)),
                              hn::Mul(hn::Iota(words, at), all(shape.lane_stride)));
    hn::StoreU(hn::IfThenElseZero(mask_of(shape.lanes, at), step), words, &shape.steps[at]);
  }
  Lanes follows = 0;
  Lanes repeats = 0;
  SIM_EACH_VECTOR(at) {
    const auto gap = hn::Sub(load(&shape.steps[at]), from_below(shape.steps, at));
    follows |= lanes_of(hn::Eq(gap, all(shape.bytes)), at);
    repeats |= lanes_of(hn::Eq(gap, all(0)), at);
  }
  const Lanes pairs = shape.lanes & (shape.lanes << 1);
  shape.follows = follows & pairs;
  shape.repeats = repeats & pairs;
}

/// Whether `differences(at)` is zero in all these lanes.
template <class Differences>
HWY_INLINE bool is_zero_in(Lanes lanes, const Differences& differences) {
  auto any = all(0);
  if (lanes == all_lanes) {
    SIM_EACH_VECTOR(at) any = hn::Or(any, differences(at));
  } else {
    SIM_EACH_VECTOR(at) any = hn::Or(any, hn::IfThenElseZero(mask_of(lanes, at), differences(at)));
  }
  return hn::AllTrue(words, hn::Eq(any, all(0)));
}

HWY_INLINE bool fits(const Shape& shape, const LaneWords& addresses, U32 first, Lanes lanes,
                     U32 bytes, U32 lane_stride) {
  const auto differs = [&](unsigned at) HWY_ATTR {
    return hn::Xor(hn::Sub(load(&addresses[at]), all(first)), load(&shape.distances[at]));
  };
  return shape.lanes == lanes && shape.bytes == bytes && shape.lane_stride == lane_stride &&
         is_zero_in(lanes, differs);
}

HWY_NOINLINE Shape& find_shape(RecentShapes& recent, const LaneWords& addresses, Lanes lanes,
                               U32 bytes, U32 lane_stride) {
  const U32 first = addresses[first_lane(lanes) % warp_size];
  const U32 last = addresses[(warp_size - 1 - std::countl_zero(lanes)) % warp_size];
  const U32 place = ((last - first) * 0x9e3779b1 + (lanes + bytes + lane_stride) * 0x85ebca6b) >>
                    (32 - std::countr_zero(Shape::places));
  Shape& shape = recent.shapes[place];
  if (fits(shape, addresses, first, lanes, bytes, lane_stride)) return shape;
  shape.lanes = lanes;
  shape.bytes = bytes;
  shape.lane_stride = lane_stride;
  shape.serial = (shape.serial / Shape::places + 1) * Shape::places + place;
  work_out(shape, addresses);
  return shape;
}

const Shape* shape_of(RecentShapes& recent, Shape*& likely, const LaneValues& addresses,
                      bool is_wide, Lanes lanes, U32 bytes, U32 lane_stride) {
  const unsigned leader = lanes == all_lanes ? 0 : first_lane(lanes) % warp_size;
  const U32 first = addresses.low[leader];
  if (likely == nullptr || !fits(*likely, addresses.low, first, lanes, bytes, lane_stride))
    likely = &find_shape(recent, addresses.low, lanes, bytes, lane_stride);
  const Shape& shape = *likely;
  if (shape.spread >> 31 != 0 || first < shape.below || ~(first - shape.below) < shape.spread)
    return nullptr;
  const auto high_differs = [&](unsigned at) HWY_ATTR {
    return hn::Xor(load(&addresses.high[at]), all(addresses.high[leader]));
  };
  return !is_wide || is_zero_in(lanes, high_differs) ? &shape : nullptr;
}

/// Whether every lane of a vector but its first is among these.
HWY_INLINE bool holds_throughout(Lanes lanes, unsigned at) {
  return width > 1 && ((lanes >> at | 1) & one_vector) == one_vector;
}

/// The words of one element of a wider access lie apart, even if the lanes' accesses do not.
HWY_INLINE Lanes words_that_follow(const Shape& shape) {
  return shape.bytes == sizeof(U32) && shape.lane_stride == 0 ? shape.follows : 0;
}

HWY_INLINE U32 word_at(const std::uint8_t* bytes) {
  U32 word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

HWY_INLINE void load_words(LaneWords& to, const std::uint8_t* data, const Shape& shape) {
  const Lanes follows = words_that_follow(shape);
  if (follows == all_lanes - 1) {
    SIM_EACH_VECTOR(at) hn::StoreU(load(reinterpret_cast<const U32*>(data) + at), words, &to[at]);
    return;
  }
  const Lanes repeats = shape.repeats;
  const Lanes lanes = shape.lanes;
  // Blocks that are 16 threads wide put two rows in a warp.
  constexpr Lanes within_rows = 0xfffe'fffe;
  const bool rows_follow = (follows & within_rows) == within_rows;
  if (rows_follow || (repeats & within_rows) == within_rows) {
    const std::array rows{data + shape.steps[0], data + shape.steps[16]};
    if (rows_follow) {
      SIM_EACH_VECTOR(at)
      hn::StoreU(load(reinterpret_cast<const U32*>(rows[at / 16]) + at % 16), words, &to[at]);
    } else {
      const std::array values{word_at(rows[0]), word_at(rows[1])};
      SIM_EACH_VECTOR(at) hn::StoreU(all(values[at / 16]), words, &to[at]);
    }
    return;
  }
  SIM_EACH_VECTOR(at) {
    const std::uint8_t* first = data + shape.steps[at];
    if (holds_throughout(follows, at)) {
      hn::StoreU(load(reinterpret_cast<const U32*>(first)), words, &to[at]);
    } else if (holds_throughout(repeats, at)) {
      hn::StoreU(all(word_at(first)), words, &to[at]);
    } else if ((lanes >> at & one_vector) != 0) {
      const auto steps = hn::BitCast(hn::RebindToSigned<decltype(words)>(), load(&shape.steps[at]));
      const auto loaded = hn::GatherOffset(words, reinterpret_cast<const U32*>(data), steps);
      hn::StoreU(hn::IfThenElse(mask_of(lanes, at), loaded, load(&to[at])), words, &to[at]);
    }
  }
}

HWY_INLINE void store_words(std::uint8_t* data, const Shape& shape, const LaneWords& from) {
  const Lanes follows = words_that_follow(shape);
  if (follows == all_lanes - 1) {
    SIM_EACH_VECTOR(at) hn::StoreU(load(&from[at]), words, reinterpret_cast<U32*>(data) + at);
    return;
  }
  const Lanes lanes = shape.lanes;
  SIM_EACH_VECTOR(at) {
    if (holds_throughout(follows, at)) {
      hn::StoreU(load(&from[at]), words, reinterpret_cast<U32*>(data + shape.steps[at]));
    } else {
      for (const unsigned lane : EachLane{lanes & one_vector << at}) {
        std::memcpy(data + shape.steps[lane], &from[lane], sizeof(U32));
      }
    }
  }
}

}  // namespace
}  // namespace sim::HWY_NAMESPACE
