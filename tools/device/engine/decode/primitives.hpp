/// @file
/// What decoding needs of the instruction set, which is built on it.
#pragma once

#include <string>
#include <string_view>

#include "engine/instruction.hpp"

namespace sim {

class Decoder;

struct Primitives {
  /// @throws Unsupported
  void (*decode_instruction)(Decoder&);
  void (*emit_unsupported)(Decoder&, std::string what);
  /// Reads it into `result` where it can, or else into the slot that is returned.
  Slot (*emit_special_register)(Decoder&, std::string_view name, Slot result);
  Slot (*emit_local_address)(Decoder&, std::uint64_t address_in_frame);
  void (*emit_local_store)(Decoder&, Source address, std::uint64_t offset, Source value);
  Handler lane_by_lane;  ///< Calls `Instruction::scalar`.
};

}  // namespace sim
