/// @file
/// Which bits of a region have been set, one shadow bit for each.
#pragma once

#include "checks/unset/taint.hpp"
#include "engine/memory.hpp"

namespace sim {

class SetBits {
 public:
  /// Starts with nothing set. It takes no memory while nothing or everything is.
  explicit SetBits(std::uint64_t bytes) : bytes_(bytes) {}

  [[nodiscard]] std::uint64_t bytes() const { return bytes_; }
  [[nodiscard]] bool is_all_set() const { return is_all_set_; }
  [[nodiscard]] bool is_set(std::uint64_t offset, std::uint64_t bytes) const;
  /// Of at most eight bytes. The origin is 0 if they were never written.
  [[nodiscard]] Taint read(std::uint64_t offset, unsigned bytes) const;

  void write(std::uint64_t offset, unsigned bytes, const Taint& taint);
  void set(std::uint64_t offset, std::uint64_t bytes);
  /// These two do the same for a whole warp, without a call for each lane.
  void set(const LaneValues& offsets, Lanes lanes, unsigned bytes);
  [[nodiscard]] Lanes not_set(const LaneValues& offsets, Lanes lanes, unsigned bytes) const;
  /// As if never written.
  void clear(std::uint64_t offset, std::uint64_t bytes);
  void copy(std::uint64_t offset, const SetBits& from, std::uint64_t from_offset,
            std::uint64_t bytes);

 private:
  std::uint8_t* shadow();

  std::uint64_t bytes_;
  bool is_all_set_ = false;
  Pages bits_;
  Pages origins_;  ///< For each word to which an unset value was stored.
};

}  // namespace sim
