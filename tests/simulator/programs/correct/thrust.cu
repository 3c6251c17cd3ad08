// Thrust's vectors, iterators and algorithms.
#include <thrust/device_vector.h>
#include <thrust/extrema.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/transform_reduce.h>
#include <thrust/unique.h>

#include "expect.cuh"

constexpr int n = 3000;

struct Product {
  template <class Pair>
  __host__ __device__ int operator()(const Pair& pair) const {
    return thrust::get<0>(pair) * thrust::get<1>(pair);
  }
};

int main() {
  thrust::device_vector<int> keys(n), values(n, 2);
  thrust::sequence(keys.begin(), keys.end());
  const auto pairs = thrust::make_zip_iterator(thrust::make_tuple(keys.begin(), values.begin()));
  EXPECT(thrust::transform_reduce(pairs, pairs + n, Product{}, 0, thrust::plus<int>()) ==
         n * (n - 1));

  thrust::exclusive_scan(values.begin(), values.end(), values.begin());
  EXPECT(values[n - 1] == 2 * (n - 1));
  EXPECT(thrust::max_element(values.begin(), values.end()) == values.end() - 1);

  thrust::transform(keys.begin(), keys.end(), keys.begin(),
                    [] __host__ __device__(int i) { return i % 7; });
  thrust::sort_by_key(keys.begin(), keys.end(), values.begin());
  EXPECT(keys[n - 1] == 6 && values[n - 1] / 2 % 7 == 6);
  EXPECT(thrust::unique(keys.begin(), keys.end()) - keys.begin() == 7);
  return verdict();
}
