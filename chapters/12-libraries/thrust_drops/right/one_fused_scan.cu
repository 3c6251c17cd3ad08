// One algorithm. Iterators turn prices into spans on the way in, and spans into drops on the way
// out, and device_ptr takes the place of a policy.
#include <thrust/device_ptr.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/transform_output_iterator.h>
#include <thrust/scan.h>

struct Span {
  int highest;
  int last;
};

struct ToSpan {
  __host__ __device__ Span operator()(int price) const { return {price, price}; }
};

struct Join {
  __host__ __device__ Span operator()(Span left, Span right) const {
    return {left.highest > right.highest ? left.highest : right.highest, right.last};
  }
};

struct ToDrop {
  __host__ __device__ int operator()(Span span) const { return span.highest - span.last; }
};

void thrust_drops(const int* prices, int* drops, int n) {
  const auto spans = thrust::make_transform_iterator(thrust::device_pointer_cast(prices), ToSpan{});
  const auto out =
      thrust::make_transform_output_iterator(thrust::device_pointer_cast(drops), ToDrop{});
  thrust::inclusive_scan(spans, spans + n, out, Join{});
}
