/// @file
/// The buffers of a benchmark at one size, and the call that is timed on them.
#pragma once

#include <cstring>
#include <functional>
#include <memory>
#include <vector>

#include "cells.cuh"

namespace bench {

/// The buffers do not fit, so a smaller size is tried.
struct TooLarge {};

struct Buffer {
  enum class Use { input, output };

  std::string name;
  Use use = Use::input;
  unsigned char* data = nullptr;  ///< With a guard band on each side.
  std::size_t bytes = 0;
  std::function<void()> renew;  ///< Draws an input, or works out what an output must become.
  std::function<void()> reset;  ///< Readies an output for a call.
  std::function<Mismatch()> compare;
  std::function<void()> sketch;  ///< Readies it for a profile, which checks no value.
};

class Trial {
 public:
  /// Keeps buffers aligned as cudaMalloc aligns them.
  static constexpr std::size_t guard_bytes = 4096;
  static constexpr unsigned char guard_value = 0xa5;

  /// Writes the right output to device memory, with plain code of its own.
  template <class T>
  using Reference = std::function<void(T* expected)>;

  explicit Trial(std::size_t memory_bytes) : bytes_left_(memory_bytes) {}
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;

  /// Random cells, drawn again and again, that must not change.
  template <class T, class Distribution>
  const T* input(const char* name, std::size_t count, Distribution shape) {
    T* cells = add_buffer<T>(name, Buffer::Use::input, count);
    const auto rule = std::make_shared<Drawn<Distribution>>(Drawn<Distribution>{shape, 0});
    buffers_.back().renew = [this, cells, count, rule] {
      rule->seed = ++seed_;
      tabulate(cells, count, *rule);
    };
    buffers_.back().sketch = [=] { tabulate_roughly(cells, count, *rule); };
    buffers_.back().compare = [this, cells, count, rule] {
      return compare(cells, count, *rule, 0, mismatch_);
    };
    return cells;
  }

  /// Cells that follow a rule, as offsets and sorted keys do, and must not change.
  template <class T, class Rule>
  const T* input_by_rule(const char* name, std::size_t count, Rule rule) {
    T* cells = add_buffer<T>(name, Buffer::Use::input, count);
    buffers_.back().renew = buffers_.back().sketch = [=] { tabulate(cells, count, rule); };
    buffers_.back().compare = [this, cells, count, rule] {
      return compare(cells, count, rule, 0, mismatch_);
    };
    return cells;
  }

  /// Poisoned before every call and compared after it. Declare it after its inputs.
  template <class T>
  T* output(const char* name, std::size_t count, const Reference<T>& reference,
            float tolerance = 0) {
    return output_up_to<T>(name, count, nullptr, reference, tolerance);
  }

  /// An output that may hold anything from cell `*length` on. The reference sets that on the
  /// device.
  template <class T>
  T* output_up_to(const char* name, std::size_t count, const int* length,
                  const Reference<T>& reference, float tolerance = 0) {
    T* expected = scratch<T>(count);
    T* cells = add_buffer<T>(name, Buffer::Use::output, count);
    buffers_.back().renew = [=] {
      require(cudaMemset(expected, poison, count * sizeof(T)));
      reference(expected);
      require(cudaGetLastError());
    };
    buffers_.back().reset = [=] { require(cudaMemset(cells, poison, count * sizeof(T))); };
    buffers_.back().compare = [this, cells, count, length, expected, tolerance] {
      int used = 0;
      if (length != nullptr)
        require(cudaMemcpy(&used, length, sizeof used, cudaMemcpyDeviceToHost));
      return compare(cells, length != nullptr ? used : count, SameAs<T>{expected}, tolerance,
                     mismatch_);
    };
    return cells;
  }

  /// An output that starts every call as a copy of `start`.
  template <class T>
  T* in_place(const char* name, const T* start, std::size_t count, const Reference<T>& reference,
              float tolerance = 0) {
    T* cells = output<T>(name, count, reference, tolerance);
    buffers_.back().reset = [=] { tabulate(cells, count, SameAs<T>{start}); };
    buffers_.back().sketch = [=] { tabulate_roughly(cells, count, SameAs<T>{start}); };
    return cells;
  }

  /// Cells in the host's memory, for a few weights or settings.
  template <class T>
  const T* on_host(std::vector<T> cells) {
    const auto kept = std::make_shared<const std::vector<T>>(std::move(cells));
    host_inputs_.push_back(kept);
    return kept->data();
  }

  /// Device memory for a reference, a table or the library. It lasts as long as the trial.
  template <class T>
  T* scratch(std::size_t count) {
    const std::size_t bytes = std::max<std::size_t>(count * sizeof(T), 1);
    void* memory = nullptr;
    const cudaError_t error =
        bytes > bytes_left_ ? cudaErrorMemoryAllocation : cudaMalloc(&memory, bytes);
    if (error == cudaErrorMemoryAllocation) {
      cudaGetLastError();
      throw TooLarge();
    }
    require(error);
    bytes_left_ -= bytes;
    allocations_.emplace_back(memory, cudaFree);
    return static_cast<T*>(memory);
  }

  /// The function's arguments, with exactly the types of its parameters.
  template <class... Arguments>
  void call(Arguments... values) {
    arguments.clear();
    (pass(values), ...);
    pass(nullptr);  // A value that the function returns is not wanted.
  }

  /// For a library like CUB, whose `run(scratch, bytes)` only sets `bytes` if `scratch` is null.
  void library_with_scratch(const std::function<cudaError_t(void*, std::size_t&)>& run) {
    std::size_t needed = 0;
    require(run(nullptr, needed));
    library = [run, needed, memory = scratch<unsigned char>(needed)]() mutable {
      require(run(memory, needed));
    };
  }

  std::vector<std::uint64_t> arguments;
  std::function<void()> library;  ///< Does the same job on the same buffers, and does not wait.
  double bytes = 0;               ///< The least that a call must read plus write.
  double flops = 0;               ///< If set, speeds are in FLOP/s and no copy is timed.

  const std::vector<Buffer>& buffers() const { return buffers_; }

  /// Draws other inputs, and works out the outputs for them.
  void renew() {
    for (const Buffer& buffer : buffers_) buffer.renew();
    require(cudaDeviceSynchronize());
  }

  bool guards_hold(const Buffer& buffer) {
    const auto holds = [&](const unsigned char* band) {
      return compare(band, guard_bytes, Always<unsigned char>{guard_value}, 0, mismatch_).count ==
             0;
    };
    return holds(buffer.data - guard_bytes) && holds(buffer.data + buffer.bytes);
  }

 private:
  template <class T>
  void pass(T value) {
    const std::size_t first = arguments.size();
    arguments.resize(first + (sizeof(T) + 7) / 8);
    std::memcpy(&arguments[first], &value, sizeof(T));
  }

  template <class T>
  T* add_buffer(const char* name, Buffer::Use use, std::size_t count) {
    const std::size_t used = count * sizeof(T);
    unsigned char* data = scratch<unsigned char>(used + 2 * guard_bytes) + guard_bytes;
    require(cudaMemset(data - guard_bytes, guard_value, guard_bytes));
    require(cudaMemset(data + used, guard_value, guard_bytes));
    buffers_.push_back({name, use, data, used, {}, {}, {}, {}});
    return reinterpret_cast<T*>(data);
  }

  std::size_t bytes_left_;
  std::vector<std::unique_ptr<void, cudaError_t (*)(void*)>> allocations_;
  Mismatch* mismatch_ = scratch<Mismatch>(1);
  std::vector<Buffer> buffers_;
  std::vector<std::shared_ptr<const void>> host_inputs_;
  std::uint64_t seed_ = 0;
};

}  // namespace bench
