// Which cell of its matrix each element of a fragment holds. A line gives row,col for the elements
// of lane 0, then for the first element of lanes 1, 2, 4, 8 and 16, then a hash over all lanes.
// flags: --arch sm_80
#include <mma.h>

#include <cstdio>
#include <type_traits>

using namespace nvcuda::wmma;

constexpr int side = 32;
__managed__ int cells[2][32][16];

template <class Fragment, class T, bool ByRows, bool IsAccumulator>
__global__ void find_cells() {
  __shared__ alignas(32) T matrix[side][side];
  const int lane = threadIdx.x;
  for (int axis = 0; axis < 2; axis++) {
    for (int line = 0; line < side; line++)
      matrix[line][lane] = static_cast<float>((axis == 0) == ByRows ? line : lane);
    __syncwarp();
    Fragment part;
    if constexpr (IsAccumulator) {
      load_matrix_sync(part, matrix[0], side, ByRows ? mem_row_major : mem_col_major);
    } else {
      load_matrix_sync(part, matrix[0], side);
    }
    for (int at = 0; at < part.num_elements; at++)
      cells[axis][lane][at] = static_cast<float>(part.x[at]);
    __syncwarp();
  }
}

template <class Use, int M, int N, int K, class T, class Layout, class Precision>
void show(const char* use, const char* type) {
  constexpr bool is_accumulator = std::is_same_v<Use, accumulator>;
  constexpr bool by_rows = std::is_same_v<Layout, row_major>;
  using Fragment =
      fragment<Use, M, N, K, Precision, std::conditional_t<is_accumulator, void, Layout>>;
  find_cells<Fragment, T, by_rows, is_accumulator><<<1, 32>>>();
  cudaDeviceSynchronize();
  std::printf("m%dn%dk%d %s %s %s:", M, N, K, use, type, by_rows ? "row" : "col");
  for (int at = 0; at < Fragment::num_elements; at++)
    std::printf(" %d,%d", cells[0][0][at], cells[1][0][at]);
  std::printf(" |");
  for (int lane = 1; lane < 32; lane *= 2)
    std::printf(" %d,%d", cells[0][lane][0], cells[1][lane][0]);
  unsigned hash = 0;
  for (int lane = 0; lane < 32; lane++) {
    for (int at = 0; at < Fragment::num_elements; at++)
      hash = (hash ^ (hash >> 15) ^ (cells[0][lane][at] * side + cells[1][lane][at])) * 16777619U;
  }
  std::printf(" | %08x\n", hash);
}

template <class Use, int M, int N, int K, class T, class Precision = T>
void show_both(const char* use, const char* type) {
  show<Use, M, N, K, T, row_major, Precision>(use, type);
  show<Use, M, N, K, T, col_major, Precision>(use, type);
}

template <int M, int N, int K, class In, class Sum, class Precision = In>
void show_all(const char* in, const char* sum) {
  show_both<matrix_a, M, N, K, In, Precision>("a", in);
  show_both<matrix_b, M, N, K, In, Precision>("b", in);
  show_both<accumulator, M, N, K, Sum>("c", sum);
}

template <int M, int N>
void show_shape() {
  show_all<M, N, 16, half, half>("f16", "f16");
  show_all<M, N, 16, nv_bfloat16, float>("bf16", "f32");
  show_all<M, N, 16, signed char, int>("s8", "s32");
}

int main() {
  show_shape<16, 16>();
  show_shape<32, 8>();
  show_shape<8, 32>();
  show_all<16, 16, 8, float, float, precision::tf32>("tf32", "f32");
  show_all<8, 8, 4, double, double>("f64", "f64");
}
