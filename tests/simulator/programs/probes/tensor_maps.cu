// Which arguments cuTensorMapEncodeTiled refuses.
// flags: --arch sm_90a
#include <cuda.h>
#include <cudaTypedefs.h>

#include <cstdio>

PFN_cuTensorMapEncodeTiled_v12000 encode = nullptr;
char* tensor = nullptr;

struct Arguments {
  int type = CU_TENSOR_MAP_DATA_TYPE_FLOAT32;
  cuuint32_t rank = 3;
  char* address = tensor;
  cuuint64_t sides[6] = {64, 8, 4, 1, 1, 1};
  cuuint64_t strides[5] = {256, 2048, 8192, 8192, 8192};
  cuuint32_t box[6] = {16, 4, 2, 1, 1, 1};
  cuuint32_t steps[6] = {1, 1, 1, 1, 1, 1};
  int swizzle = CU_TENSOR_MAP_SWIZZLE_NONE;
  int promotion = CU_TENSOR_MAP_L2_PROMOTION_NONE;
  int fill = CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE;
  int map_offset = 0;
  bool has_strides = true;
  bool has_steps = true;
};

void probe(const char* name, const Arguments& a) {
  alignas(128) char room[2 * sizeof(CUtensorMap)];
  const CUresult status = encode(
      reinterpret_cast<CUtensorMap*>(room + a.map_offset), CUtensorMapDataType(a.type), a.rank,
      a.address, a.sides, a.has_strides ? a.strides : nullptr, a.box,
      a.has_steps ? a.steps : nullptr, CU_TENSOR_MAP_INTERLEAVE_NONE, CUtensorMapSwizzle(a.swizzle),
      CUtensorMapL2promotion(a.promotion), CUtensorMapFloatOOBfill(a.fill));
  std::printf("%d %d %s\n", status, cudaGetLastError(), name);
}

#define PROBE(...)          \
  {                         \
    Arguments a;            \
    __VA_ARGS__;            \
    probe(#__VA_ARGS__, a); \
  }

int main() {
  cudaMalloc(&tensor, 8192);
  cudaDriverEntryPointQueryResult found = cudaDriverEntryPointSymbolNotFound;
  const cudaError_t status =
      cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", reinterpret_cast<void**>(&encode),
                                       12000, cudaEnableDefault, &found);
  std::printf("%d %d entry point\n", status, found);
  PROBE(a.rank = 0);
  PROBE(a.rank = 5);
  PROBE(a.rank = 6);
  PROBE(a.rank = 1, a.has_strides = false);
  PROBE(a.has_strides = false);
  PROBE(a.has_steps = false);
  PROBE(a.map_offset = 8);
  PROBE(a.map_offset = 32);
  PROBE(a.map_offset = 64);
  PROBE(a.type = 12);
  PROBE(a.type = 13);
  PROBE(a.type = 16);
  PROBE(a.address = nullptr);
  PROBE(a.address += 8);
  PROBE(a.address += 16);
  PROBE(a.address += 16, a.swizzle = 3);
  PROBE(a.sides[1] = 0);
  PROBE(a.sides[2] = 1ULL << 32);
  PROBE(a.sides[2] = (1ULL << 32) + 1);
  PROBE(a.sides[0] = 3);
  PROBE(a.strides[0] = 264);
  PROBE(a.strides[0] = 64);
  PROBE(a.strides[0] = 0);
  PROBE(a.strides[1] = 272);
  PROBE(a.strides[1] = (1ULL << 40) - 16);
  PROBE(a.strides[1] = 1ULL << 40);
  PROBE(a.box[0] = 6);
  PROBE(a.box[0] = 256);
  PROBE(a.box[0] = 260);
  PROBE(a.box[1] = 0);
  PROBE(a.box[1] = 257);
  PROBE(a.box[0] = 256, a.box[1] = 227, a.box[2] = 1);
  PROBE(a.box[0] = 256, a.box[1] = 228, a.box[2] = 1);
  PROBE(a.box[0] = 256, a.box[1] = 229, a.box[2] = 1);
  PROBE(a.box[0] = 256, a.box[1] = 256, a.box[2] = 1);
  PROBE(a.box[0] = 256, a.box[1] = 256, a.box[2] = 1, a.steps[1] = 2);
  PROBE(a.box[0] = 4, a.box[1] = 256, a.box[2] = 16, a.swizzle = 3);
  PROBE(a.steps[0] = 0);
  PROBE(a.steps[1] = 0);
  PROBE(a.steps[1] = 8);
  PROBE(a.steps[1] = 9);
  PROBE(a.swizzle = 1);
  PROBE(a.swizzle = 2);
  PROBE(a.swizzle = 3);
  PROBE(a.swizzle = 3, a.box[0] = 36);
  PROBE(a.swizzle = 4);
  PROBE(a.swizzle = 7);
  PROBE(a.promotion = 3);
  PROBE(a.promotion = 4);
  PROBE(a.fill = 1);
  PROBE(a.fill = 2);
  PROBE(a.fill = 1, a.type = CU_TENSOR_MAP_DATA_TYPE_INT32);
  cudaFree(tensor);
}
