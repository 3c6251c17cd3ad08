/// @file
/// Error checking for the starters, solutions and examples. An answer may use it, and need not.
#pragma once

#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>

/// Stops the program with a message if a CUDA call fails: `CUDA_CHECK(cudaMalloc(&data, bytes))`.
/// It is a macro so that it can name the call and its line.
#define CUDA_CHECK(call) exit_on_cuda_error((call), #call, __FILE__, __LINE__)

inline void exit_on_cuda_error(cudaError_t error, const char* call, const char* file, int line) {
  if (error == cudaSuccess) return;
  std::fprintf(stderr, "%s:%d: %s failed: %s\n", file, line, call, cudaGetErrorString(error));
  std::exit(EXIT_FAILURE);
}
