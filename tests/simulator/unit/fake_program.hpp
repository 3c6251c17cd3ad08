// The program's end of a device's socket, with a made-up memory. It obeys orders as the real client
// does, unless it is given dice to lie with.
#pragma once

#include <cstring>
#include <functional>
#include <string>
#include <vector>

#include "fuzzing.hpp"
#include "runtime/calls.hpp"

class FakeProgram {
 public:
  explicit FakeProgram(int socket) : socket_(socket) {}

  /// Puts bytes in its memory, and returns their address. Old ones are overwritten in time.
  std::uint64_t place(std::string_view bytes);
  template <class T>
  T* place(const T& value) {
    return static_cast<T*>(sim::pointer_to(place(std::string_view(bytes_of(value)))));
  }
  template <class T>
  T load(const T* pointer) const {
    T value{};
    // NOLINTNEXTLINE(bugprone-sizeof-expression): it may well be a handle.
    read(sim::address_of(pointer), sizeof(T)).copy(reinterpret_cast<char*>(&value), sizeof(T));
    return value;
  }
  /// Registers a module whose kernel is `test(out, raw)`, and returns that kernel.
  const void* register_kernel(const std::string& ptx);

  template <class... Arguments>
  std::uint64_t call(sim::CallNumber number, const Arguments&... arguments) {
    return send_call(number, (std::string() + ... + bytes_of(arguments)));
  }

  Dice* lies = nullptr;
  /// Called in the middle of an order, as a fault or a host function would be.
  std::function<void()> interruption;

 private:
  template <class T>
  static std::string bytes_of(const T& value) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): pointers are sent as they are.
    return {reinterpret_cast<const char*>(&value), sizeof(T)};
  }
  std::uint64_t send_call(sim::CallNumber number, const std::string& arguments);
  void send(std::string message);
  [[nodiscard]] std::string read(std::uint64_t address, std::uint64_t bytes) const;
  std::string answer_to(const sim::Order& order);

  int socket_;
  std::string memory_ = std::string(1U << 16, '\0');
  std::size_t used_ = 0;
};

/// Gives `play` a device of its own, in a child process. Returns 0 if the device served it to the
/// end, or else how the device ended.
int status_after_playing(const std::function<void(FakeProgram&)>& play);
