// Hashes of wmma products, in every type and shape and in both layouts.
// flags: --arch sm_80
#include <mma.h>

#include "matrix_data.cuh"

using namespace nvcuda::wmma;

template <int M, int N, int K, class Precision, class LayoutA, class LayoutB, bool Saturates,
          class In, class C, class D>
__global__ void multiply(const In* a, const In* b, const C* c, D* d) {
  constexpr bool a_by_rows = std::is_same_v<LayoutA, row_major>;
  constexpr bool b_by_rows = std::is_same_v<LayoutB, row_major>;
  fragment<matrix_a, M, N, K, Precision, LayoutA> left;
  fragment<matrix_b, M, N, K, Precision, LayoutB> right;
  fragment<accumulator, M, N, K, C> before;
  fragment<accumulator, M, N, K, D> after;
  const int start = blockIdx.x * 32 * 32;
  load_matrix_sync(left, a + start, 32);
  load_matrix_sync(right, b + start, 32);
  load_matrix_sync(before, c + start, 32, a_by_rows ? mem_row_major : mem_col_major);
  if constexpr (Saturates) {
    mma_sync(after, left, right, before, true);
  } else {
    mma_sync(after, left, right, before);
  }
  store_matrix_sync(d + start, after, 32, b_by_rows ? mem_row_major : mem_col_major);
}

template <int M, int N, int K, class In, class C, class D = C, class Precision = In,
          bool Saturates = false>
void product(const char* types) {
  const Trials<In> a(32 * 32);
  const Trials<In> b(32 * 32);
  const Trials<C> c(32 * 32, true);
  const Trials<D> d(32 * 32);
  char name[64];
  multiply<M, N, K, Precision, row_major, col_major, Saturates, In, C, D>
      <<<trials, 32>>>(a, b, c, d);
  std::snprintf(name, sizeof name, "m%dn%dk%d row col %s", M, N, K, types);
  d.print(name);
  multiply<M, N, K, Precision, col_major, row_major, Saturates, In, C, D>
      <<<trials, 32>>>(a, b, c, d);
  std::snprintf(name, sizeof name, "m%dn%dk%d col row %s", M, N, K, types);
  d.print(name);
}

template <int M, int N>
void products() {
  product<M, N, 16, half, float>("f16 f32");
  product<M, N, 16, half, half>("f16 f16");
  product<M, N, 16, nv_bfloat16, float>("bf16 f32");
  product<M, N, 16, signed char, int>("s8 s32");
}

int main() {
  products<16, 16>();
  products<32, 8>();
  products<8, 32>();
  product<16, 16, 16, half, half, float>("f16 f16 to f32");
  product<16, 16, 16, half, float, half>("f16 f32 to f16");
  product<16, 16, 16, unsigned char, int, int, unsigned char, true>("u8 s32 saturating");
  product<16, 16, 16, signed char, int, int, signed char, true>("s8 s32 saturating");
  product<16, 16, 8, float, float, float, precision::tf32>("tf32 f32");
  product<8, 8, 4, double, double>("f64");
}
