// How far each price lies below the highest so far, with no kernel of our own.
// Task: chapters/12-libraries/thrust_drops/task.hpp

// TODO: include <thrust/execution_policy.h>, and the header of each algorithm that you call.

struct Higher {
  __host__ __device__ int operator()(int left, int right) const {
    // TODO: return the higher of the two.
    return left;
  }
};

void thrust_drops(const int* prices, int* drops, int n) {
  // TODO: find the highest price so far, at every position.
  // TODO: subtract each price from that.
}
