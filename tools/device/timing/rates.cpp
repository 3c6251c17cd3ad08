#include "timing/rates.hpp"

namespace sim::timing {

const Rates* rates_of(std::string_view card) {
  static constexpr Rates h100{
#include "timing/cards/h100.inc"
  };
  static constexpr Rates h200{
#include "timing/cards/h200.inc"
  };
  if (card == "h100") return &h100;
  return card == "h200" ? &h200 : nullptr;
}

}  // namespace sim::timing
