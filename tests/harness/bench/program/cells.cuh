/// @file
/// Making and comparing arrays on the device, where a billion cells take a moment.
///
/// A rule is a struct whose `__device__ operator()` turns an index into the value of that cell.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>
#include <type_traits>

namespace bench {

inline void require(cudaError_t error) {
  if (error != cudaSuccess) throw std::runtime_error(cudaGetErrorString(error));
}

constexpr int block_size = 256;

/// The grid for a grid-stride loop over `count` cells.
inline unsigned blocks_for(std::size_t count) {
  constexpr std::size_t most_blocks = 16'384;
  return std::clamp<std::size_t>((count + block_size - 1) / block_size, 1, most_blocks);
}

__device__ inline std::size_t first_cell() { return blockIdx.x * blockDim.x + threadIdx.x; }
__device__ inline std::size_t grid_size() { return gridDim.x * blockDim.x; }

template <class T, class Rule>
__global__ void apply_rule(T* cells, std::size_t count, Rule rule) {
  for (std::size_t index = first_cell(); index < count; index += grid_size()) {
    cells[index] = rule(index);
  }
}

/// Sets every `cells[index]` to `rule(index)`.
template <class T, class Rule>
void tabulate(T* cells, std::size_t count, Rule rule) {
  apply_rule<<<blocks_for(count), block_size>>>(cells, count, rule);
  require(cudaGetLastError());
}

/// Only the first two million cells follow the rule, and the rest repeat them. On the simulator
/// that takes neither time nor memory.
template <class T, class Rule>
void tabulate_roughly(T* cells, std::size_t count, Rule rule) {
  constexpr std::size_t period = std::size_t{1} << 21;
  tabulate(cells, std::min(count, period), rule);
  for (std::size_t at = period; at < count; at += period) {
    const std::size_t bytes = std::min(count - at, period) * sizeof(T);
    require(cudaMemcpy(cells + at, cells, bytes, cudaMemcpyDeviceToDevice));
  }
}

template <class T>
struct SameAs {
  const T* cells;
  __device__ T operator()(std::size_t index) const { return cells[index]; }
};

template <class T>
struct Always {
  T value;
  __device__ T operator()(std::size_t /*index*/) const { return value; }
};

/// The rule of an input. `shape` turns 64 random bits, from SplitMix64, into a value.
template <class Distribution>
struct Drawn {
  Distribution shape;
  std::uint64_t seed;

  __device__ auto operator()(std::size_t index) const {
    std::uint64_t bits = ((seed << 36) + index + 1) * 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return shape(bits ^ (bits >> 31));
  }
};

/// Floats from -1 to 1, in steps of 2 to the power of `-fraction_bits`.
struct Floats {
  int fraction_bits = 23;

  __device__ float operator()(std::uint64_t bits) const {
    const float step = 1.0f / (1 << fraction_bits);
    return static_cast<int>(bits >> (63 - fraction_bits)) * step - 1.0f;
  }
};

/// Whole numbers from `low` to `high`, both included.
template <class T>
struct Between {
  T low;
  T high;

  __device__ T operator()(std::uint64_t bits) const {
    const std::uint64_t choices = static_cast<std::int64_t>(high) - low + 1;
    return static_cast<T>(low + static_cast<std::int64_t>((bits >> 32) * choices >> 32));
  }
};

/// `__half` or `__nv_bfloat16`. Only the jobs that use them pay for compiling their headers.
template <class T>
constexpr bool is_short_float = !std::is_arithmetic_v<T> && sizeof(T) == 2;

template <class T>
__device__ std::uint16_t short_bits(T value) {
  std::uint16_t bits = 0;
  memcpy(&bits, &value, sizeof bits);
  return bits;
}

template <class T>
__device__ double number_in(T cell) {
  if constexpr (is_short_float<T>) {
    return static_cast<float>(cell);
  } else {
    return cell;
  }
}

/// How far apart short floats of this size are.
template <class T>
__device__ float spacing_at(T value) {
  const std::uint16_t bits = short_bits(value) ^ 1;
  T neighbour;
  memcpy(static_cast<void*>(&neighbour), &bits, sizeof bits);
  return fabsf(static_cast<float>(neighbour) - static_cast<float>(value));
}

/// Every byte of an output on entry. It makes a float a NaN, which equals nothing.
constexpr unsigned char poison = 0xff;

template <class T>
__device__ bool is_poison(T value) {
  if constexpr (std::is_same_v<T, float>) {
    return __float_as_int(value) == -1;
  } else if constexpr (is_short_float<T>) {
    return short_bits(value) == UINT16_MAX;
  } else {
    return value == static_cast<T>(-1);
  }
}

/// What a comparison found. The figures are those of the first wrong cell.
struct Mismatch {
  unsigned long long count = 0;
  unsigned long long index = ~0ULL;
  double found = 0;
  double wanted = 0;
  bool is_unwritten = false;
};

/// A reference leaves poison in cells that are to stay unwritten, such as padding.
template <class T>
__device__ bool matches(T found, T wanted, float tolerance) {
  if constexpr (std::is_same_v<T, float>) {
    return is_poison(wanted) ? is_poison(found) : fabsf(found - wanted) <= tolerance;
  } else if constexpr (is_short_float<T>) {
    // Two results that differ at all may round to different cells.
    const float allowed = tolerance > 0 ? tolerance + spacing_at(wanted) : 0;
    const float error = fabsf(static_cast<float>(found) - static_cast<float>(wanted));
    return is_poison(wanted) ? is_poison(found) : error <= allowed;
  } else {
    return found == wanted;
  }
}

template <class T, class Rule>
__global__ void find_mismatches(const T* cells, std::size_t count, Rule rule, float tolerance,
                                Mismatch* mismatch) {
  unsigned long long wrong = 0;
  for (std::size_t index = first_cell(); index < count; index += grid_size()) {
    if (matches<T>(cells[index], rule(index), tolerance)) continue;
    if (wrong++ == 0) atomicMin(&mismatch->index, static_cast<unsigned long long>(index));
  }
  if (wrong > 0) atomicAdd(&mismatch->count, wrong);
}

template <class T, class Rule>
__global__ void describe_mismatch(const T* cells, Rule rule, Mismatch* mismatch) {
  if (mismatch->count == 0) return;
  mismatch->found = number_in(cells[mismatch->index]);
  mismatch->wanted = number_in<T>(rule(mismatch->index));
  mismatch->is_unwritten = is_poison(cells[mismatch->index]);
}

/// Compares every `cells[index]` with `rule(index)`. `room` is device memory for the result.
template <class T, class Rule>
Mismatch compare(const T* cells, std::size_t count, Rule rule, float tolerance, Mismatch* room) {
  Mismatch mismatch;
  require(cudaMemcpy(room, &mismatch, sizeof mismatch, cudaMemcpyHostToDevice));
  find_mismatches<<<blocks_for(count), block_size>>>(cells, count, rule, tolerance, room);
  describe_mismatch<<<1, 1>>>(cells, rule, room);
  require(cudaGetLastError());
  require(cudaMemcpy(&mismatch, room, sizeof mismatch, cudaMemcpyDeviceToHost));
  return mismatch;
}

}  // namespace bench
