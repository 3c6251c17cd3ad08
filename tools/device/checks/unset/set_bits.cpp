#include "checks/unset/set_bits.hpp"

#include <algorithm>
#include <cstring>

namespace sim {
namespace {

constexpr std::uint32_t whole_word = ~0U;
constexpr std::uint16_t computed_flag = 0x8000;
constexpr unsigned origin_bytes = 4;  // Each origin stands for this many.

}  // namespace

std::uint8_t* SetBits::shadow() {
  if (bits_.as() == nullptr) {
    bits_ = Pages(bytes_);
    if (is_all_set_) std::memset(bits_.as(), 0xff, bytes_);
    is_all_set_ = false;
  }
  return bits_.as();
}

bool SetBits::is_set(std::uint64_t offset, std::uint64_t bytes) const {
  if (bits_.as() == nullptr) return is_all_set_;
  const std::uint8_t* bits = bits_.as() + offset;
  std::uint8_t all = 0xff;
  for (std::uint64_t at = 0; at < bytes; ++at) all &= bits[at];
  return all == 0xff;
}

Taint SetBits::read(std::uint64_t offset, unsigned bytes) const {
  if (is_all_set_) return {};
  std::uint64_t set = 0;
  if (bits_.as() != nullptr) std::memcpy(&set, bits_.as() + offset, bytes);
  Taint taint{~set & low_bits(8 * bytes), 0, false};
  if (taint.bits == 0 || origins_.as() == nullptr) return taint;
  const std::uint16_t origin =
      origins_.as<std::uint16_t>()[(offset + std::countr_zero(taint.bits) / 8) / origin_bytes];
  taint.origin = origin & ~computed_flag;
  taint.is_computed = (origin & computed_flag) != 0;
  return taint;
}

void SetBits::write(std::uint64_t offset, unsigned bytes, const Taint& taint) {
  if ((taint.bits & low_bits(8 * bytes)) == 0) return set(offset, bytes);
  const std::uint64_t set_bits = ~taint.bits;
  std::memcpy(shadow() + offset, &set_bits, bytes);
  if (origins_.as() == nullptr)
    origins_ = Pages((bytes_ / origin_bytes + 1) * sizeof(std::uint16_t));
  for (std::uint64_t word = offset / origin_bytes; word <= (offset + bytes - 1) / origin_bytes;
       ++word) {
    origins_.as<std::uint16_t>()[word] = taint.origin | (taint.is_computed ? computed_flag : 0);
  }
}

void SetBits::set(std::uint64_t offset, std::uint64_t bytes) {
  if (is_all_set_) return;
  if (bytes == bytes_) {
    *this = SetBits(bytes_);
    is_all_set_ = true;
  } else {
    std::memset(shadow() + offset, 0xff, bytes);
  }
}

void SetBits::set(const LaneValues& offsets, Lanes lanes, unsigned bytes) {
  if (is_all_set_) return;
  std::uint8_t* bits = shadow();
  for (const unsigned lane : EachLane{lanes}) {
    if (bytes == sizeof whole_word) {
      std::memcpy(bits + offsets[lane], &whole_word, sizeof whole_word);
    } else {
      std::memset(bits + offsets[lane], 0xff, bytes);
    }
  }
}

Lanes SetBits::not_set(const LaneValues& offsets, Lanes lanes, unsigned bytes) const {
  if (bits_.as() == nullptr) return is_all_set_ ? 0 : lanes;
  const std::uint8_t* bits = bits_.as();
  Lanes found = 0;
  for (const unsigned lane : EachLane{lanes}) {
    const bool is_whole =
        bytes == sizeof whole_word
            ? std::memcmp(bits + offsets[lane], &whole_word, sizeof whole_word) == 0
            : is_set(offsets[lane], bytes);
    if (!is_whole) found |= lane_bit(lane);
  }
  return found;
}

void SetBits::clear(std::uint64_t offset, std::uint64_t bytes) {
  if (bytes == 0) return;
  std::memset(shadow() + offset, 0, bytes);
  if (origins_.as() == nullptr) return;
  std::fill(origins_.as<std::uint16_t>() + offset / origin_bytes,
            origins_.as<std::uint16_t>() + (offset + bytes - 1) / origin_bytes + 1, 0);
}

void SetBits::copy(std::uint64_t offset, const SetBits& from, std::uint64_t from_offset,
                   std::uint64_t bytes) {
  if (from.is_set(from_offset, bytes)) return set(offset, bytes);
  for (std::uint64_t done = 0; done < bytes; done += origin_bytes) {
    const auto count = static_cast<unsigned>(std::min<std::uint64_t>(origin_bytes, bytes - done));
    write(offset + done, count, from.read(from_offset + done, count));
  }
}

}  // namespace sim
