/// @file
/// Times one call, on whatever streams it works.
#pragma once

#include <dlfcn.h>

#include "cells.cuh"

namespace bench {

/// The driver's events on a whole context, which the runtime does not offer. Drivers have them from
/// CUDA 12.5, so they are looked up and not linked.
class ContextEvents {
 public:
  explicit ContextEvents(cudaEvent_t probe) {
    void* driver = dlopen("libcuda.so.1", RTLD_NOW | RTLD_NOLOAD);
    if (driver == nullptr) return;
    const auto current = reinterpret_cast<int (*)(void**)>(dlsym(driver, "cuCtxGetCurrent"));
    record_ = reinterpret_cast<Call>(dlsym(driver, "cuCtxRecordEvent"));
    wait_ = reinterpret_cast<Call>(dlsym(driver, "cuCtxWaitEvent"));
    works_ = current != nullptr && record_ != nullptr && wait_ != nullptr &&
             current(&context_) == 0 && record_(context_, probe) == 0 &&
             wait_(context_, probe) == 0;
  }

  bool works() const { return works_; }

  /// The event happens when all that is queued now, on any stream, has ended.
  cudaError_t record_after_all(cudaEvent_t event) const {
    return static_cast<cudaError_t>(record_(context_, event));
  }

  /// Nothing that is queued from now on, on any stream, starts before the event.
  cudaError_t make_all_wait(cudaEvent_t event) const {
    return static_cast<cudaError_t>(wait_(context_, event));
  }

 private:
  using Call = int (*)(void* context, cudaEvent_t event);

  Call record_ = nullptr;
  Call wait_ = nullptr;
  void* context_ = nullptr;
  bool works_ = false;
};

/// The cells are zeros. The compiler cannot know that, so it keeps the loads.
template <class Cell>
__global__ void read_through(Cell* cells, std::size_t count) {
  unsigned seen = 0;
  for (std::size_t index = first_cell(); index < count; index += grid_size()) {
    const Cell cell = cells[index];
    seen |= cell.x | cell.y | cell.z | cell.w;
  }
  if (seen != 0) cells[0].x = seen;
}

class Stopwatch {
 public:
  explicit Stopwatch(const cudaDeviceProp& device) {
    // On most cards, 1/128 of the memory takes about 200 microseconds to read.
    const std::size_t wanted =
        std::max(std::size_t{4} * device.l2CacheSize, device.totalGlobalMem / 128);
    sweep_cells_ = std::min(wanted, device.totalGlobalMem / 8) / sizeof(uint4);
    require(cudaMalloc(&sweep_, sweep_cells_ * sizeof(uint4)));
    require(cudaMemset(sweep_, 0, sweep_cells_ * sizeof(uint4)));
  }

  const char* method() const { return context_.works() ? "context-events" : "synchronize"; }

  /// Returns the error that the call left behind, if any.
  template <class Call>
  cudaError_t time(const Call& call, double& seconds) {
    // This pushes the buffers out of L2. It also keeps the device busy while the host queues the
    // call, so that the time holds no launch latency.
    read_through<<<blocks_for(sweep_cells_), block_size>>>(sweep_, sweep_cells_);
    require(cudaGetLastError());
    start();
    call();
    const cudaError_t launch_error = cudaGetLastError();
    stop();
    if (const cudaError_t error = cudaDeviceSynchronize()) return error;
    if (launch_error != cudaSuccess) return launch_error;
    float milliseconds = 0;
    const cudaError_t error = cudaEventElapsedTime(&milliseconds, start_, stop_);
    seconds = milliseconds / 1e3;
    return error != cudaSuccess ? error : stop_error_;
  }

 private:
  static cudaEvent_t make_event(unsigned flags) {
    cudaEvent_t event = nullptr;
    require(cudaEventCreateWithFlags(&event, flags));
    return event;
  }

  // Events on the default stream alone would miss a non-blocking stream at both ends.
  void start() {
    if (!context_.works()) require(cudaDeviceSynchronize());
    require(cudaEventRecord(start_));
    require(context_.works() ? context_.make_all_wait(start_) : cudaEventSynchronize(start_));
  }

  void stop() {
    stop_error_ = context_.works() ? context_.record_after_all(all_done_) : cudaDeviceSynchronize();
    if (stop_error_ == cudaSuccess && context_.works()) {
      stop_error_ = cudaStreamWaitEvent(nullptr, all_done_);
    }
    if (stop_error_ == cudaSuccess) stop_error_ = cudaEventRecord(stop_);
  }

  cudaEvent_t start_ = make_event(cudaEventDefault);
  cudaEvent_t stop_ = make_event(cudaEventDefault);
  cudaEvent_t all_done_ = make_event(cudaEventDisableTiming);
  ContextEvents context_{all_done_};
  cudaError_t stop_error_ = cudaSuccess;
  uint4* sweep_ = nullptr;
  std::size_t sweep_cells_ = 0;
};

}  // namespace bench
