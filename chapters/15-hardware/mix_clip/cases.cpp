#include "hardware_budgets.hpp"
#include "task.hpp"

using namespace harness;
using hardware::Kind;
using hardware::prefetched;

namespace {

Shapes lengths() {
  return {length(1),
          length(2),
          length(255),
          length(257),
          length(257, "a clip as long as the track").with("whole"),
          length(1025, "a clip of one sample").with("single"),
          length(4099),
          length(70'001).measured(),
          length(2'100'001).large()};
}

int clip_length_for(const Shape& shape) {
  if (shape.flavor == "whole") return shape.count();
  return shape.flavor == "single" ? 1 : shape.count() * 2 / 7 + 1;
}

}  // namespace

TEST_CASE("mix_clip") {
  for_each_case(lengths(), [](Case& test) {
    const int n = test.shape.count();
    const int clip_length = clip_length_for(test.shape);
    const std::vector<float> track = test.random.floats(n);
    const std::vector<float> clip = test.random.floats(clip_length);
    std::vector<float> mixed = track;
    for (int index = 0; index < n; ++index) mixed[index] += clip[index % clip_length];
    test.call<decltype(mix_clip)>(in_place("track", track, mixed).managed(),
                                  input("clip", clip).managed(), n, clip_length);
    test.require(parallel_work());
    test.require({prefetched("track", Kind::prefetch_to_device),
                  prefetched("clip", Kind::prefetch_to_device),
                  prefetched("track", Kind::prefetch_to_host)});
  });
  largest_case(length(1 << 28), [](Case& test) {
    constexpr int clip_length = 1000;
    const int n = test.shape.count();
    test.call<decltype(mix_clip)>(vast_in_place<float>("track", n).managed(),
                                  input("clip", test.random.floats(clip_length)).managed(), n,
                                  clip_length);
  });
}
