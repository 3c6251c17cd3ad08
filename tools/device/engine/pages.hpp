/// @file
/// Zeroed memory that costs nothing until it is touched.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/host.hpp"

namespace sim {

class Pages {
 public:
  Pages() = default;
  /// @throws std::bad_alloc
  explicit Pages(std::size_t bytes);
  /// Memory that the host program also sees at `host_address`. That second view can be protected
  /// while this one stays open to the simulator.
  Pages(std::size_t bytes, Host& host, std::uint64_t host_address);
  Pages(Pages&& other) noexcept;
  Pages& operator=(Pages&& other) noexcept;
  Pages(const Pages&) = delete;
  Pages& operator=(const Pages&) = delete;
  ~Pages();

  template <class T = std::uint8_t>
  [[nodiscard]] T* as() const {
    return static_cast<T*>(data_);
  }

  /// Asks for large pages, for memory that will all be used: they fault far less often.
  void expect_dense_use() const;
  void expect_sparse_use() const;
  /// Gives a large private area's pages back to the system. It then reads as zeros again.
  void discard() const;
  /// As `memcpy` within these pages. Many copies of the same large piece share their memory until
  /// they are written. False, with nothing done, unless the pieces are whole pages.
  bool copy_sharing(std::size_t to, std::size_t from, std::size_t bytes);

 private:
  void drop_original();

  void* data_ = nullptr;
  std::size_t mapped_bytes_ = 0;  ///< 0 if `data_` is from the heap.
  int original_file_ = -1;  ///< Holds what `copy_sharing` last copied, and this is a view of it.
  std::span<std::uint8_t> original_;
};

constexpr std::uint64_t round_up(std::uint64_t value, std::uint64_t step) {
  return (value + step - 1) / step * step;
}

/// Rounds up to whole pages.
std::uint64_t with_page_rest(std::uint64_t bytes);

/// What memory holds before anything is written: NaN as a float or a double, huge as an integer.
constexpr std::uint32_t poison_word = 0x7ff4deadU;
void fill_with_poison(std::uint8_t* data, std::size_t bytes);

}  // namespace sim
