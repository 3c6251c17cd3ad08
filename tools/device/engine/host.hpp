/// @file
/// The program that uses the device, in a process of its own. What it says is not to be trusted.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sim {

/// As it stands, this is the host of a device that has none: it has no memory and no code.
class Host {
 public:
  struct Object {
    std::uint64_t base = 0;
    std::string path;
  };

  static Host& none() {
    static Host host;
    return host;
  }

  Host() = default;
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  virtual ~Host() = default;

  virtual bool has_memory_at(std::uint64_t /*address*/, std::uint64_t /*bytes*/) { return false; }
  virtual void read(std::uint64_t /*address*/, void* /*into*/, std::uint64_t /*bytes*/) {}
  virtual void write(std::uint64_t /*address*/, const void* /*from*/, std::uint64_t /*bytes*/) {}
  /// Shows the file at that address. False if the host cannot.
  virtual bool map(int /*file*/, std::uint64_t /*address*/, std::uint64_t /*bytes*/) {
    return true;
  }
  virtual void unmap(std::uint64_t /*address*/, std::uint64_t /*bytes*/) {}
  virtual void protect(std::uint64_t /*address*/, std::uint64_t /*bytes*/, int /*protection*/) {}
  virtual void print(std::string_view /*text*/) {}

  /// Of the call that is being served. Null while the device acts for itself.
  [[nodiscard]] virtual const std::vector<std::uint64_t>* stack() const { return nullptr; }
  /// The program or library that has this instruction, unless it is the system's.
  virtual std::optional<Object> object_at(std::uint64_t /*address*/) { return std::nullopt; }
};

}  // namespace sim
