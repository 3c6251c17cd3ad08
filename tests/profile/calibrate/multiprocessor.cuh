// The pipes and latencies inside a multiprocessor.
#pragma once

#include "measure.cuh"

constexpr int schedulers = 4;
constexpr int table_words = 1024;

// NOLINTBEGIN(bugprone-dynamic-static-initializers): CUDA's variables have no initialiser to run.
__constant__ unsigned constant_zeros[table_words];
__shared__ unsigned table[table_words];
// NOLINTEND(bugprone-dynamic-static-initializers)

template <class Value>
struct Unknown {
  __device__ Value operator()(const unsigned* pool) const {
    return static_cast<Value>(*pool + threadIdx.x);
  }
};

struct UnknownSums {
  __device__ float4 operator()(const unsigned* pool) const {
    return {static_cast<float>(*pool), 0, 0, 0};
  }
};

struct ZeroInEachLane {
  __device__ unsigned operator()(const unsigned* pool) const { return pool[threadIdx.x]; }
};

// Each word of the table holds its own address. Lanes start `stride` words apart.
struct InTable {
  unsigned stride = 1;

  __device__ unsigned operator()(const unsigned* /*pool*/) const {
    const auto start = static_cast<unsigned>(__cvta_generic_to_shared(table));
    for (unsigned word = threadIdx.x; word < table_words; word += blockDim.x)
      table[word] = start + 4 * word;
    __syncthreads();
    return start + 4 * (threadIdx.x * stride % table_words);
  }
};

inline void measure_pipes(const Card& card) {
  const auto pipe = [&](const char* name, auto first, auto step) {
    print(name, schedulers * interval_of(card, first, step));
  };
  pipe("fp32_interval", Unknown<float>(),
       [] __device__(float value, unsigned*) { return fmaf(value, value, 1); });
  pipe("integer_interval", Unknown<unsigned>(),
       [] __device__(unsigned value, unsigned*) { return __funnelshift_l(value, value, value); });
  pipe("multiply_interval", Unknown<unsigned>(),
       [] __device__(unsigned value, unsigned*) { return value * value + 3; });
  pipe("fp64_interval", Unknown<double>(),
       [] __device__(double value, unsigned*) { return fma(value, value, 1.0); });
  pipe("fp16_interval", Unknown<unsigned>(), [] __device__(unsigned pair, unsigned*) {
    asm volatile("fma.rn.f16x2 %0, %0, %0, %0;" : "+r"(pair));
    return pair;
  });
  const auto power = [] __device__(float value, unsigned*) {
    asm volatile("ex2.approx.ftz.f32 %0, %0;" : "+f"(value));
    return value;
  };
  pipe("special_interval", Unknown<float>(), power);
  pipe("tensor_interval", UnknownSums(), [] __device__(float4 sums, unsigned*) {
    asm volatile(
        "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %4, %4, %4}, "
        "{%4, %4}, {%0, %1, %2, %3};"
        : "+f"(sums.x), "+f"(sums.y), "+f"(sums.z), "+f"(sums.w)
        : "r"(threadIdx.x * 0x1230567));
    return sums;
  });
  print("special_latency", latency_of(card, Unknown<float>(), power));
}

inline void measure_shared_and_constant_memory(const Card& card) {
  print("shuffle_latency",
        latency_of(card, Unknown<unsigned>(), [] __device__(unsigned value, unsigned*) {
          return __shfl_xor_sync(~0U, value, 1);
        }));
  const auto follow = [] __device__(unsigned address, unsigned*) {
    asm volatile("ld.volatile.shared.u32 %0, [%0];" : "+r"(address));
    return address;
  };
  const double plain = print("shared_latency", latency_of(card, InTable{1}, follow));
  print("conflict_latency", (latency_of(card, InTable{lanes}, follow) - plain) / (lanes - 1));

  const auto add_float = [] __device__(unsigned address, unsigned*) {
    atomicAdd(static_cast<float*>(__cvta_shared_to_generic(address)), 1.0F);
    return address;
  };
  print("retry_latency", latency_of(card, InTable{1}, add_float));
  print("retry_interval", interval_of(card, InTable{1}, add_float));

  const auto look_up = [] __device__(unsigned offset, unsigned*) {
    return *reinterpret_cast<const unsigned*>(reinterpret_cast<const char*>(constant_zeros) +
                                              offset);
  };
  print("constant_latency", latency_of(card, ZeroInEachLane(), look_up));
  print("constant_interval", interval_of(card, ZeroInEachLane(), look_up));
}

template <int steps>
__global__ void go_round(int passes, unsigned* pool) {
  float value = static_cast<float>(pool[threadIdx.x]);
#pragma unroll 1
  for (int pass = 0; pass < passes; ++pass) {
#pragma unroll
    for (int step = 0; step < steps; ++step) value = fmaf(value, value, value);
  }
  pool[threadIdx.x] = __float_as_uint(value);
}

// All blocks are resident at once, so none waits for one that cannot start.
__global__ void pass_baton(volatile unsigned* batons, unsigned round) {
  while (blockIdx.x > 0 && batons[blockIdx.x] != round) {
  }
  batons[blockIdx.x + 1] = round;
}

inline void measure_waits(const Card& card) {
  const auto meet = [] __device__(unsigned value, unsigned*) {
    __syncthreads();
    return value;
  };
  const double one_warp = latency_of(card, Unknown<unsigned>(), meet);
  const double each =
      (latency_of(card, Unknown<unsigned>(), meet, most_threads) - one_warp) / (most_warps - 1);
  print("barrier_latency", one_warp - each);
  print("barrier_interval", each);

  // What is left of a pass without its steps. The last step's latency is hidden by the branch.
  const double shorter = cycles_for_each(
      card, 20'000, [&](int count) { go_round<16><<<1, lanes>>>(count, card.pool); });
  const double longer = cycles_for_each(
      card, 20'000, [&](int count) { go_round<32><<<1, lanes>>>(count, card.pool); });
  print("taken_branch", shorter - (longer - shorter) / 16 * 15 - 1);

  print("fence_latency",
        latency_of(card, Unknown<unsigned>(), [] __device__(unsigned value, unsigned*) {
          __threadfence();
          return value;
        }));
  unsigned round = 0;
  print("handover", cycles_for_each(card, card.multiprocessors, [&](int count) {
          pass_baton<<<count, 1>>>(card.pool, ++round);
        }));
  check(cudaMemset(card.pool, 0, pool_bytes));
}
