/// @file
/// Follows a value that has gone wrong in a known way, from the instruction that made it to the
/// memory that it reaches. Most are harmless, so one is told only if it reaches a wrong result.
#pragma once

#include <array>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "checks/findings.hpp"

namespace sim {

class Flaws {
 public:
  enum class Kind : std::uint8_t {
    non_finite,    ///< A NaN or an infinity is computed from values that are none.
    wrapped_clamp  ///< An unsigned number that has gone below zero is clamped at zero, in vain.
  };
  /// From 1; 0 is none.
  using Number = std::uint16_t;
  using ByLane = std::array<Number, warp_size>;

  struct Flaw {
    Site site = no_site;
    std::string story;
  };

  Flaws(CheckContext context, Kind kind) : context_(context), kind_(kind) {}

  [[nodiscard]] bool can_happen_in(const Kernel& kernel) const;
  void before_step(Warp& warp, const Instruction& instruction, Lanes lanes);
  void after_step(Warp& warp, const Instruction& instruction, Lanes lanes);
  void follow(const Access& access);

  /// Of a lane's store or atomic, once it has been followed.
  [[nodiscard]] Number written_by(const Access& access, unsigned lane) const;
  [[nodiscard]] const Flaw& operator[](Number number) const { return flaws_[number]; }

 private:
  Number add(Site site, const std::string& story);
  [[nodiscard]] Number at(const std::uint8_t* data) const;
  [[nodiscard]] Number of_float_result(const Warp& warp, const Instruction& instruction,
                                       unsigned lane);

  CheckContext context_;
  Kind kind_;
  std::vector<Flaw> flaws_{Flaw{}};
  std::map<std::pair<Site, std::string>, Number> numbers_;
  std::unordered_map<const std::uint8_t*, Number> in_memory_;
  // Of the running instruction, whose result may take the place of a source.
  std::array<LaneValues, 3> operands_;
  std::array<ByLane, 3> carried_{};
  ByLane result_{};
};

}  // namespace sim
