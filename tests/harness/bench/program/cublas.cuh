/// @file
/// cuBLAS, which a toolchain may lack. Use it only under `#if WORKBOOK_HAS_CUBLAS`.
#pragma once

#include "benchmark.cuh"

#if __has_include(<cublas_v2.h>) && !defined(WORKBOOK_NO_CUBLAS)
#define WORKBOOK_HAS_CUBLAS 1
#include <cublas_v2.h>
#else
#define WORKBOOK_HAS_CUBLAS 0
#endif

namespace bench {

#if WORKBOOK_HAS_CUBLAS

inline void require(cublasStatus_t status) {
  if (status != CUBLAS_STATUS_SUCCESS) throw std::runtime_error(cublasGetStatusString(status));
}

/// Comes with its workspace. In its mode, single precision uses no tensor cores, and the parts of a
/// split product of halves are added in float.
inline cublasHandle_t cublas_handle() {
  static cublasHandle_t handle = nullptr;
  if (handle == nullptr) require(cublasCreate(&handle));
  require(cublasSetMathMode(handle, CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION));
  return handle;
}

inline Library cublas(const char* function) { return {function, ""}; }

#else

inline Library cublas(const char* function) {
  return {function,
          "cuBLAS is not installed with this nvcc. Add conda-forge's libcublas-dev to its "
          "environment, or NVIDIA's libcublas-dev package to its toolkit."};
}

#endif

}  // namespace bench
