// Counts the days below freezing with Thrust, and no kernel of our own.
//   ./workbook run chapters/12-libraries/examples/frosty_days.cu
#include <thrust/count.h>
#include <thrust/device_vector.h>

#include <cstdio>
#include <vector>

struct Below {
  int limit;
  __host__ __device__ bool operator()(int degrees) const { return degrees < limit; }
};

int main() {
  const std::vector<int> week{3, -1, -4, 0, 2, -2, 5};
  const thrust::device_vector<int> degrees(week.begin(), week.end());
  const auto frosty = thrust::count_if(degrees.begin(), degrees.end(), Below{0});
  std::printf("Frosty days: %d\n", static_cast<int>(frosty));
}
