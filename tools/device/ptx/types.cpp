#include "ptx/types.hpp"

namespace sim::ptx {

std::optional<Type> type_named(std::string_view name) {
  if (name == "pred") return pred;
  if (name == "f16x2") return Type{Family::floating, 32, true};
  if (name == "bf16") return Type{Family::brain, 16};
  if (name == "bf16x2") return Type{Family::brain, 32, true};
  if (name == "s16x2") return Type{Family::signed_int, 32, true};
  if (name == "u16x2") return Type{Family::unsigned_int, 32, true};
  if (name == "b128") return Type{Family::bits, 128};
  if (name.empty() || name == "f8") return std::nullopt;

  Type type;
  switch (name.front()) {
    case 'b': type.family = Family::bits; break;
    case 'u': type.family = Family::unsigned_int; break;
    case 's': type.family = Family::signed_int; break;
    case 'f': type.family = Family::floating; break;
    default: return std::nullopt;
  }
  type.bits = 8;
  for (const std::string_view width : {"8", "16", "32", "64"}) {
    if (name.substr(1) == width) return type;
    type.bits *= 2;
  }
  return std::nullopt;
}

std::optional<Space> space_named(std::string_view name) {
  if (name == "reg") return Space::reg;
  if (name == "param" || name == "param::func" || name == "param::entry") return Space::param;
  if (name == "global") return Space::global;
  if (name == "const") return Space::constant;
  if (name == "shared" || name == "shared::cta" || name == "shared::cluster") return Space::shared;
  if (name == "local") return Space::local;
  return std::nullopt;
}

}  // namespace sim::ptx
