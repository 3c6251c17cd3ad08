// Turns each pair of a head's cells by an angle that depends on the token's position, in place.
#include "../../chapters/19-language-models/packs.hpp"
#include "../../chapters/cuda_check.hpp"

constexpr int head_size = 128;
constexpr int pairs = head_size / 2;
constexpr int threads_per_head = pairs / pack_size;
constexpr int heads_at_once = 16;

// The cosines or the sines for one pack.
struct alignas(16) Factors {
  float cells[pack_size];
};

// A block has a token. A thread has both cells of eight pairs, so nobody else reads what it writes.
__global__ void rotate_heads(half* x, const int* positions, const float* cosines,
                             const float* sines, int heads) {
  const int token = blockIdx.x;
  const int first_pair = threadIdx.x * pack_size;
  const int first_angle = positions[token] * pairs + first_pair;
  const Factors cosine = *reinterpret_cast<const Factors*>(&cosines[first_angle]);
  const Factors sine = *reinterpret_cast<const Factors*>(&sines[first_angle]);

  for (int head = threadIdx.y; head < heads; head += heads_at_once) {
    half* row = &x[(token * heads + head) * head_size];
    Pack front = pack_at(&row[first_pair]);
    Pack back = pack_at(&row[pairs + first_pair]);
    for (int cell = 0; cell < pack_size; ++cell) {
      const float a = front.cells[cell];
      const float b = back.cells[cell];
      front.cells[cell] = __float2half(a * cosine.cells[cell] - b * sine.cells[cell]);
      back.cells[cell] = __float2half(a * sine.cells[cell] + b * cosine.cells[cell]);
    }
    pack_at(&row[first_pair]) = front;
    pack_at(&row[pairs + first_pair]) = back;
  }
}

void rotary_embedding(half* x, const int* positions, const float* cosines, const float* sines,
                      int tokens, int heads) {
  const dim3 block(threads_per_head, heads_at_once);
  rotate_heads<<<tokens, block>>>(x, positions, cosines, sines, heads);
  CUDA_CHECK(cudaGetLastError());
}
