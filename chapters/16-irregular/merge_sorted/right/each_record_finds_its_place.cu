// No co-rank and no tiles. A record's place is its index plus the number of records of the other
// list that go before it.
#include "../task.hpp"

template <bool loses_ties>
__global__ void place(const Record* own, int length, const Record* other, int other_length,
                      Record* out) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= length) return;
  const Record record = own[index];
  int before = 0;
  for (int left = other_length; left > 0;) {
    const int half = left / 2;
    const int key = other[before + half].key;
    if (key < record.key || (loses_ties && key == record.key)) {
      before += half + 1;
      left -= half + 1;
    } else {
      left = half;
    }
  }
  out[index + before] = record;
}

void merge_sorted(const Record* a, int a_length, const Record* b, int b_length, Record* out) {
  place<false><<<a_length / 128 + 1, 128>>>(a, a_length, b, b_length, out);
  place<true><<<b_length / 128 + 1, 128>>>(b, b_length, a, a_length, out);
}
