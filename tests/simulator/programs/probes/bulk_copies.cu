// Hashes of what tensor copies and bulk reductions leave in shared and in global memory.
// flags: --arch sm_90a
// also: --optimized
#include <cuda.h>

#include <cuda/ptx>
#include <vector>

#include "matrix_data.cuh"

namespace ptx = cuda::ptx;

constexpr int tile_bytes = 4096;
constexpr int tensor_bytes = 16384;

struct Copy {
  CUtensorMapDataType type;
  int element_bytes;
  std::vector<cuuint64_t> sides;
  std::vector<cuuint32_t> box;
  std::vector<int> corner;
  CUtensorMapSwizzle swizzle = CU_TENSOR_MAP_SWIZZLE_NONE;
  int tile_offset = 0;
  std::vector<cuuint32_t> steps = {1, 1, 1, 1, 1};
  CUtensorMapFloatOOBfill fill = CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE;
};

enum Direction { load, store, add };

struct Corner {
  int at[5];
};

__device__ void stage(char* tile, const char* tiles) {
  for (int at = threadIdx.x; at < tile_bytes / 16; at += blockDim.x)
    reinterpret_cast<uint4*>(tile)[at] = reinterpret_cast<const uint4*>(tiles)[at];
  ptx::fence_proxy_async();
  __syncthreads();
}

template <int rank>
__global__ void move(const __grid_constant__ CUtensorMap map, Direction direction, Corner corner,
                     int tile_offset, unsigned bytes, char* tiles) {
  __shared__ alignas(1024) char tile[tile_bytes];
  __shared__ uint64_t barrier;
  if (threadIdx.x == 0) ptx::mbarrier_init(&barrier, 1);
  stage(tile, tiles);
  int at[rank];
  for (int axis = 0; axis < rank; axis++) at[axis] = corner.at[axis];
  char* box = tile + tile_offset;
  if (threadIdx.x == 0 && direction == load) {
    ptx::cp_async_bulk_tensor(ptx::space_cluster, ptx::space_global, box, &map, at, &barrier);
    ptx::mbarrier_arrive_expect_tx(ptx::sem_release, ptx::scope_cta, ptx::space_shared, &barrier,
                                   bytes);
    for (int tries = 0; !ptx::mbarrier_test_wait_parity(&barrier, 0); tries++) {
      if (tries == 1'000'000) __trap();
    }
  } else if (threadIdx.x == 0) {
    if (direction == store)
      ptx::cp_async_bulk_tensor(ptx::space_global, ptx::space_shared, &map, at, box);
    if (direction == add)
      ptx::cp_reduce_async_bulk_tensor(ptx::space_global, ptx::space_shared, ptx::op_add, &map, at,
                                       box);
    ptx::cp_async_bulk_commit_group();
    ptx::cp_async_bulk_wait_group(ptx::n32_t<0>());
  }
  __syncthreads();
  for (int at = threadIdx.x; at < tile_bytes / 16; at += blockDim.x)
    reinterpret_cast<uint4*>(tiles)[at] = reinterpret_cast<const uint4*>(tile)[at];
}

template <class T = float>
void probe(const char* name, Direction direction, const Copy& copy) {
  const int rank = copy.sides.size();
  std::vector<cuuint64_t> strides{(copy.sides[0] * copy.element_bytes + 31) / 16 * 16};
  Corner corner{{copy.corner[0]}};
  unsigned bytes = copy.box[0] * copy.element_bytes;
  for (int axis = 1; axis < rank; axis++) {
    strides.push_back(strides.back() * copy.sides[axis]);
    corner.at[axis] = copy.corner[axis];
    bytes *= (copy.box[axis] + copy.steps[axis] - 1) / copy.steps[axis];
  }
  const Trials<T> tensors(tensor_bytes / sizeof(T), true);
  const Trials<T> tiles(tile_bytes / sizeof(T), true);
  for (int trial = 0; trial < kinds; trial++) {
    CUtensorMap map;
    const CUresult status = cuTensorMapEncodeTiled(
        &map, copy.type, rank, &tensors[trial * tensor_bytes / sizeof(T)], copy.sides.data(),
        strides.data(), copy.box.data(), copy.steps.data(), CU_TENSOR_MAP_INTERLEAVE_NONE,
        copy.swizzle, CU_TENSOR_MAP_L2_PROMOTION_NONE, copy.fill);
    if (status != CUDA_SUCCESS) std::printf("refused: %d\n", status);
    decltype(&move<1>) kernels[] = {move<1>, move<2>, move<3>, move<4>, move<5>};
    kernels[rank - 1]<<<1, 64>>>(map, direction, corner, copy.tile_offset, bytes,
                                 reinterpret_cast<char*>(&tiles[trial * tile_bytes / sizeof(T)]));
  }
  std::printf("%s: ", direction == load ? "load" : direction == store ? "store" : "add");
  (direction == load ? tiles : tensors).print(name);
}

#define REDUCE(T, form)                                                                        \
  reduce<T>(form, [] __device__(void* to, unsigned from) {                                     \
    asm volatile("cp.reduce.async.bulk.global.shared::cta.bulk_group." form " [%0], [%1], %2;" \
                 :                                                                             \
                 : "l"(to), "r"(from), "n"(tile_bytes)                                         \
                 : "memory");                                                                  \
  })

template <class Operation>
__global__ void apply(Operation operation, void* sums, const void* terms) {
  __shared__ alignas(16) char tile[tile_bytes];
  stage(tile, static_cast<const char*>(terms) + blockIdx.x * tile_bytes);
  if (threadIdx.x != 0) return;
  operation(static_cast<char*>(sums) + blockIdx.x * tile_bytes, __cvta_generic_to_shared(tile));
  ptx::cp_async_bulk_commit_group();
  ptx::cp_async_bulk_wait_group_read(ptx::n32_t<0>());
}

template <class T, class Operation>
void reduce(const char* name, Operation operation) {
  const Trials<T> sums(tile_bytes / sizeof(T), true);
  const Trials<T> terms(tile_bytes / sizeof(T), true);
  apply<<<kinds, 64>>>(operation, sums, terms);
  sums.print(name);
}

int main() {
  constexpr auto u8 = CU_TENSOR_MAP_DATA_TYPE_UINT8;
  constexpr auto f16 = CU_TENSOR_MAP_DATA_TYPE_FLOAT16;
  constexpr auto bf16 = CU_TENSOR_MAP_DATA_TYPE_BFLOAT16;
  constexpr auto f32 = CU_TENSOR_MAP_DATA_TYPE_FLOAT32;
  constexpr auto f64 = CU_TENSOR_MAP_DATA_TYPE_FLOAT64;
  constexpr auto tf32 = CU_TENSOR_MAP_DATA_TYPE_TFLOAT32;
  constexpr auto f32_ftz = CU_TENSOR_MAP_DATA_TYPE_FLOAT32_FTZ;
  constexpr auto tf32_ftz = CU_TENSOR_MAP_DATA_TYPE_TFLOAT32_FTZ;
  constexpr auto plain = CU_TENSOR_MAP_SWIZZLE_NONE;
  constexpr auto by_32 = CU_TENSOR_MAP_SWIZZLE_32B;
  constexpr auto by_64 = CU_TENSOR_MAP_SWIZZLE_64B;
  constexpr auto by_128 = CU_TENSOR_MAP_SWIZZLE_128B;
  constexpr auto nan = CU_TENSOR_MAP_FLOAT_OOB_FILL_NAN_REQUEST_ZERO_FMA;
  for (const Direction direction : {load, store}) {
    probe("1 axis", direction, {f32, 4, {301}, {256}, {100}});
    probe("2 axes", direction, {u8, 1, {77, 20}, {48, 9}, {32, 15}});
    probe("3 axes", direction, {f16, 2, {21, 6, 7}, {24, 4, 3}, {8, 3, 5}});
    probe("4 axes", direction, {f64, 8, {5, 4, 3, 6}, {4, 2, 3, 5}, {2, 1, 1, 2}});
    probe("5 axes", direction, {f32, 4, {9, 3, 4, 3, 4}, {8, 2, 3, 2, 2}, {4, 0, 2, 1, 3}});
    probe("all outside", direction, {f32, 4, {9, 9}, {8, 8}, {12, 3}});
    probe("swizzle 32", direction, {f16, 2, {100, 40}, {16, 30}, {88, 15}, by_32, 128});
    probe("swizzle 64", direction, {f16, 2, {100, 40}, {32, 30}, {72, 15}, by_64, 384});
    probe("swizzle 128", direction, {f16, 2, {100, 40}, {64, 20}, {40, 25}, by_128});
    probe("swizzle 128, shifted", direction, {f32, 4, {50, 40}, {32, 20}, {4, 1}, by_128, 640});
    for (const auto type : {tf32, f32_ftz, tf32_ftz})
      probe("conversion", direction, {type, 4, {60, 40}, {32, 30}, {4, 1}});
  }
  probe("before the start", load, {f32, 4, {9, 9, 3}, {16, 8, 3}, {-4, -3, -1}});
  for (const auto type : {f16, bf16, f32, tf32, f64}) {
    const int bytes = type == f64 ? 8 : type == f16 || type == bf16 ? 2 : 4;
    probe("NaN outside", load, {type, bytes, {9, 9}, {16, 8}, {0, 4}, plain, 0, {1, 1}, nan});
  }
  probe("float", add, {f32, 4, {61, 40}, {32, 30}, {36, 1}, by_128});
  probe("float, flushed", add, {f32_ftz, 4, {61, 40}, {32, 30}, {36, 1}});
  probe<half>("half", add, {f16, 2, {61, 40}, {32, 30}, {40, 1}});
  probe<int>("int", add, {CU_TENSOR_MAP_DATA_TYPE_INT32, 4, {61, 40}, {32, 30}, {36, 1}});
  REDUCE(float, "add.f32");
  REDUCE(double, "add.f64");
  REDUCE(half, "add.noftz.f16");
  REDUCE(nv_bfloat16, "add.noftz.bf16");
  REDUCE(int, "min.s32");
  REDUCE(int, "inc.u32");
  REDUCE(int, "xor.b64");
  for (const Direction direction : {load, store}) {
    probe("every third row", direction, {f32, 4, {20, 20}, {8, 10}, {4, 12}, plain, 0, {1, 3}});
    probe("narrow rows", direction, {f16, 2, {100, 40}, {24, 20}, {8, 2}, by_128});
    probe("narrow rows", direction, {f16, 2, {100, 40}, {8, 20}, {8, 2}, by_64});
  }
}
