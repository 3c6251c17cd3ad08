/// @file
/// Timing for the lessons' examples. Chapter 11 explains the events that it uses.
#pragma once

#include <algorithm>
#include <cmath>

#include "cuda_check.hpp"

/// Calls `launch` three times, and returns the GPU's time for the fastest, in milliseconds.
template <class Launch>
float milliseconds_of(Launch launch) {
  constexpr int attempts = 3;
  cudaEvent_t start = nullptr;
  cudaEvent_t stop = nullptr;
  CUDA_CHECK(cudaEventCreate(&start));
  CUDA_CHECK(cudaEventCreate(&stop));
  float fastest = INFINITY;
  for (int attempt = 0; attempt < attempts; ++attempt) {
    CUDA_CHECK(cudaEventRecord(start));
    launch();
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaEventRecord(stop));
    CUDA_CHECK(cudaEventSynchronize(stop));
    float milliseconds = 0;
    CUDA_CHECK(cudaEventElapsedTime(&milliseconds, start, stop));
    fastest = std::min(fastest, milliseconds);
  }
  CUDA_CHECK(cudaEventDestroy(start));
  CUDA_CHECK(cudaEventDestroy(stop));
  return fastest;
}
