// 128-bit division, for which the compiler mixes additions and subtractions in one carry chain.
#include "expect.cuh"

using Wide = unsigned __int128;

__global__ void divide(const Wide* in, Wide* out) {
  const int t = threadIdx.x;
  out[t] = in[t] / in[t + 32] + in[t] % in[t + 32];
}

int main() {
  Array<Wide> in(64, [](int i) { return (~Wide{0} / (scattered(i) + 1) >> 7 * i / 4) + 1; });
  Array<Wide> out(32);
  divide<<<1, 32>>>(in, out);
  wait_for_kernels();
  for (int i = 0; i < 32; i++) EXPECT(out[i] == in[i] / in[i + 32] + in[i] % in[i + 32]);
  return verdict();
}
