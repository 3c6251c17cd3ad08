/// @file
/// The functions that a GPU's driver supplies to kernels: `printf`, `assert`, `malloc` and `free`.
#pragma once

#include "engine/decode/decoder.hpp"

namespace sim {

/// False if `name` is none of them.
bool emit_library_call(Decoder& decoder, std::string_view name, const Call& call);

}  // namespace sim
