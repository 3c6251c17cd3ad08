// How far each price lies below the highest so far, with no kernel of our own.
#include <thrust/execution_policy.h>
#include <thrust/scan.h>
#include <thrust/transform.h>

struct Higher {
  __host__ __device__ int operator()(int left, int right) const {
    return left > right ? left : right;
  }
};

struct Difference {
  __host__ __device__ int operator()(int highest, int price) const { return highest - price; }
};

// Thrust checks its own CUDA calls, and throws if one fails.
void thrust_drops(const int* prices, int* drops, int n) {
  // The output holds the highest price so far, until the second step replaces it.
  thrust::inclusive_scan(thrust::device, prices, prices + n, drops, Higher{});
  thrust::transform(thrust::device, drops, drops + n, prices, drops, Difference{});
}
