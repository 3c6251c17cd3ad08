// Hashes of what wgmma makes of random shared memory and registers, for each type and layout.
// flags: --arch sm_90a
// also: --optimized
#include "matrix_data.cuh"

constexpr int threads = 128;
constexpr int tile_bytes = 16384;
constexpr int sum_registers = 40;

/// The fields of a descriptor, in bytes. Swizzles 1, 2 and 3 are those of 128, 64 and 32 bytes.
struct Layout {
  uint64_t swizzle = 1;
  uint64_t start = 0;
  uint64_t leading = 16;
  uint64_t stride = 1024;
  uint64_t base_offset = 0;

  __device__ uint64_t describe(const void* tile) const {
    const uint64_t address = (__cvta_generic_to_shared(tile) + start) & 0x3ffff;
    return address >> 4 | leading >> 4 << 16 | stride >> 4 << 32 | base_offset << 49 |
           swizzle << 62;
  }
};

#define FOUR(at) "+r"(d[at]), "+r"(d[(at) + 1]), "+r"(d[(at) + 2]), "+r"(d[(at) + 3])
#define TWENTY(at) FOUR(at), FOUR((at) + 4), FOUR((at) + 8), FOUR((at) + 12), FOUR((at) + 16)
#define D4 "{%0, %1, %2, %3}"
#define D12 "{%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11}"
#define D40                                                                                     \
  "{%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, %19, " \
  "%20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, %32, %33, %34, %35, %36, %37, "  \
  "%38, %39}"
#define SHARED ", %44, %45, "
#define REGISTERS ", {%40, %41, %42, %43}, %45, "
#define WGMMA(form, operands)                                                                \
  form, [] __device__(uint32_t* d, uint4 a, uint64_t a_tile, uint64_t b_tile) {              \
    asm volatile("wgmma.fence.sync.aligned; wgmma.mma_async.sync.aligned." form " " operands \
                 "; wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0;"       \
                 : TWENTY(0), TWENTY(20)                                                     \
                 : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "l"(a_tile), "l"(b_tile)          \
                 : "memory");                                                                \
  }

template <class Operation>
__global__ void apply(Operation operation, Layout layout, const void* a, const void* b,
                      const void* c, void* d) {
  constexpr int pieces = tile_bytes / sizeof(uint4);
  __shared__ alignas(1024) uint4 a_tile[pieces];
  __shared__ alignas(1024) uint4 b_tile[pieces];
  for (int at = threadIdx.x; at < pieces; at += threads) {
    a_tile[at] = static_cast<const uint4*>(a)[blockIdx.x * pieces + at];
    b_tile[at] = static_cast<const uint4*>(b)[blockIdx.x * pieces + at];
  }
  asm volatile("fence.proxy.async;" ::: "memory");
  __syncthreads();
  uint32_t sums[sum_registers];
  const int first = blockIdx.x * sum_registers * threads + threadIdx.x;
  for (int at = 0; at < sum_registers; at++)
    sums[at] = static_cast<const uint32_t*>(c)[first + at * threads];
  operation(sums, a_tile[threadIdx.x], layout.describe(a_tile), layout.describe(b_tile));
  for (int at = 0; at < sum_registers; at++)
    static_cast<uint32_t*>(d)[first + at * threads] = sums[at];
}

template <class A, class B, class Sum>
class Probe {
 public:
  template <class Operation>
  void operator()(const char* name, Operation operation, Layout layout = {}) const {
    apply<<<trials, threads>>>(operation, layout, a_, b_, c_, d_);
    d_.print(name);
  }

 private:
  Trials<A> a_{tile_bytes / sizeof(A)};
  Trials<B> b_{tile_bytes / sizeof(B)};
  Trials<Sum> c_{threads * sum_registers * 4 / sizeof(Sum), true};
  Trials<Sum> d_{threads * sum_registers * 4 / sizeof(Sum)};
};

void probe_layouts() {
  const Probe<half, half, float> probe;
  for (const uint64_t swizzle : {0, 1, 2, 3}) {
    for (const Layout layout :
         {Layout{swizzle, 0, 2048, 1024}, Layout{swizzle, 32, 1024, 512},
          Layout{swizzle, 384, 256, 1280}, Layout{swizzle, 400, 48, 1040, 3}}) {
      std::printf("swizzle %d from byte %d\n", int(swizzle), int(layout.start));
      probe(WGMMA("m64n80k16.f32.f16.f16", D40 SHARED "1, 1, 1, 0, 0"), layout);
      probe(WGMMA("m64n80k16.f32.f16.f16", D40 SHARED "1, 1, 1, 1, 1"), layout);
    }
  }
  probe(WGMMA("m64n8k16.f32.f16.f16", D4 SHARED "0, -1, 1, 1, 0"));
  probe(WGMMA("m64n24k16.f32.f16.f16", D12 REGISTERS "1, 1, -1, 1"));
  probe(WGMMA("m64n24k16.f32.f16.f16", D12 REGISTERS "0, -1, -1, 0"));
}

int main() {
  Probe<E4m3, E4m3, float>()(WGMMA("m64n24k32.f32.e4m3.e4m3", D12 SHARED "1, 1, 1"));
  Probe<E5m2, E5m2, float>()(WGMMA("m64n24k32.f32.e5m2.e5m2", D12 SHARED "1, 1, 1"));
  Probe<E4m3, E4m3, half>()(WGMMA("m64n48k32.f16.e4m3.e4m3", D12 SHARED "1, 1, 1"));
  Probe<E5m2, E5m2, half>()(WGMMA("m64n48k32.f16.e5m2.e5m2", D12 SHARED "1, 1, 1"));
  Probe<E4m3, E5m2, float>()(WGMMA("m64n24k32.f32.e4m3.e5m2", D12 REGISTERS "0, -1, 1"));
  Probe<half, half, half>()(WGMMA("m64n48k16.f16.f16.f16", D12 SHARED "1, 1, 1, 0, 0"));
  Probe<nv_bfloat16, nv_bfloat16, float>()(
      WGMMA("m64n24k16.f32.bf16.bf16", D12 SHARED "1, 1, 1, 0, 0"));
  Probe<float, float, float>()(WGMMA("m64n24k8.f32.tf32.tf32", D12 SHARED "1, 1, 1"));
  Probe<float, float, float>()(WGMMA("m64n24k8.f32.tf32.tf32", D12 REGISTERS "1, 1, -1"));
  Probe<char, char, int>()(WGMMA("m64n24k32.s32.s8.u8", D12 SHARED "1"));
  Probe<char, char, int>()(WGMMA("m64n24k32.satfinite.s32.u8.s8", D12 REGISTERS "1"));
  probe_layouts();
}
