// Hashes of what mma.sync, ldmatrix and movmatrix make of random registers and addresses.
// flags: --arch sm_80
// also: --optimized
#include "matrix_data.cuh"

constexpr int bytes_per_lane = 16;

// Every instruction may name d in %0 to %3, a in %4 to %7, b in %8 and %9, and c in %10 to %13.
#define PROBE(In, Sum, name, operands)                                                             \
  probe<In, Sum>(name, [] __device__(uint4 a, uint4 b, uint4 c, unsigned row) {                    \
    uint4 d = {};                                                                                  \
    asm volatile("{ .reg .f64 fa, fb, fc0, fc1; " operands "}"                                     \
                 : "+r"(d.x), "+r"(d.y), "+r"(d.z), "+r"(d.w)                                      \
                 : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(b.x), "r"(b.y), "r"(c.x), "r"(c.y), \
                   "r"(c.z), "r"(c.w), "r"(row)                                                    \
                 : "memory");                                                                      \
    return d;                                                                                      \
  })
#define MMA(In, Sum, form, d, a, b, c) \
  PROBE(In, Sum, form, "mma.sync.aligned." form " {" d "}, {" a "}, {" b "}, {" c "};")
#define LOAD(form, d) \
  PROBE(int, int, form, "ldmatrix.sync.aligned." form ".shared.b16 {" d "}, [%14];")
#define D2 "%0, %1"
#define D4 "%0, %1, %2, %3"
#define A2 "%4, %5"
#define A4 "%4, %5, %6, %7"
#define B2 "%8, %9"
#define C2 "%10, %11"
#define C4 "%10, %11, %12, %13"

template <class Operation>
__global__ void apply(Operation operation, const void* a, const void* b, const void* c, void* d) {
  __shared__ uint4 rows[32];
  const unsigned at = blockIdx.x * 32 + threadIdx.x;
  rows[threadIdx.x] = static_cast<const uint4*>(a)[at];
  __syncwarp();
  const auto row =
      static_cast<unsigned>(__cvta_generic_to_shared(&rows[(threadIdx.x * 13 + blockIdx.x) % 32]));
  static_cast<uint4*>(d)[at] = operation(rows[threadIdx.x], static_cast<const uint4*>(b)[at],
                                         static_cast<const uint4*>(c)[at], row);
}

template <class In, class Sum, class Operation>
void probe(const char* name, Operation operation) {
  const Trials<In> a(32 * bytes_per_lane / sizeof(In));
  const Trials<In> b(32 * bytes_per_lane / sizeof(In));
  const Trials<Sum> c(32 * bytes_per_lane / sizeof(Sum), true);
  const Trials<Sum> d(32 * bytes_per_lane / sizeof(Sum));
  apply<<<trials, 32>>>(operation, a, b, c, d);
  d.print(name);
}

int main() {
  MMA(half, float, "m16n8k8.row.col.f32.f16.f16.f32", D4, A2, "%8", C4);
  MMA(half, half, "m16n8k8.row.col.f16.f16.f16.f16", D2, A2, "%8", C2);
  MMA(half, float, "m16n8k16.row.col.f32.f16.f16.f32", D4, A4, B2, C4);
  MMA(half, half, "m16n8k16.row.col.f16.f16.f16.f16", D2, A4, B2, C2);
  MMA(nv_bfloat16, float, "m16n8k8.row.col.f32.bf16.bf16.f32", D4, A2, "%8", C4);
  MMA(nv_bfloat16, float, "m16n8k16.row.col.f32.bf16.bf16.f32", D4, A4, B2, C4);
  MMA(float, float, "m16n8k4.row.col.f32.tf32.tf32.f32", D4, A2, "%8", C4);
  MMA(float, float, "m16n8k8.row.col.f32.tf32.tf32.f32", D4, A4, B2, C4);
  MMA(char, int, "m8n8k16.row.col.s32.s8.s8.s32", D2, "%4", "%8", C2);
  MMA(char, int, "m16n8k16.row.col.s32.u8.s8.s32", D4, A2, "%8", C4);
  MMA(char, int, "m16n8k32.row.col.satfinite.s32.s8.u8.s32", D4, A4, B2, C4);
  PROBE(double, double, "m8n8k4.row.col.f64",
        "mov.b64 fa, {%4, %5}; mov.b64 fb, {%8, %9}; mov.b64 fc0, {%10, %11}; mov.b64 fc1, {%12, "
        "%13};"
        "mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {fc0, fc1}, {fa}, {fb}, {fc0, fc1};"
        "mov.b64 {%0, %1}, fc0; mov.b64 {%2, %3}, fc1;");
  LOAD("m8n8.x1", "%0");
  LOAD("m8n8.x2", D2);
  LOAD("m8n8.x4", D4);
  LOAD("m8n8.x1.trans", "%0");
  LOAD("m8n8.x2.trans", D2);
  LOAD("m8n8.x4.trans", D4);
  PROBE(int, int, "movmatrix", "movmatrix.sync.aligned.m8n8.trans.b16 %0, %4;");
}
