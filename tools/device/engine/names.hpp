/// @file
/// Turns the compiler's names back into the student's.
#pragma once

#include <string>
#include <string_view>

namespace sim {

/// `_Z3addIfEvPT_` gives `add<float>`: no return type and no parameters.
std::string source_name(std::string_view symbol);
/// `_ZZ3addPfE4tile` gives `tile`.
std::string variable_name(std::string_view symbol);
/// The same for a symbol in any compilation of a file. nvcc puts a number that can differ between
/// compilations into the names of static and anonymous things.
std::string stable_name(std::string_view symbol);
/// "float" gives "floats".
std::string plural_of_type(const std::string& type);

}  // namespace sim
