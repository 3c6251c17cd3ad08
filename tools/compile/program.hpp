/// @file
/// From a single-file CUDA program to an executable that runs on the simulator.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compile/diagnostics.hpp"
#include "compile/machine_code.hpp"

namespace compile {

struct Program : Messages {
  fs::path file{};             ///< Empty if there are errors.
  fs::path resources{};        ///< Holds `resources_in`.
  MachineCode machine_code{};  ///< Only for a profile.
};

/// Compiles and links in `folder`.
/// @param architecture "" for the default, or for Hopper if the file compiles only for that
/// @throws if the tools fail for no fault of the program
Program compile_program(const support::Toolchain& toolchain, const fs::path& source, bool optimized,
                        const fs::path& folder, const std::string& architecture);

/// The optimised program, with the card's machine code. Throws as `compile_program` does.
Program compile_for_profile(const support::Toolchain& toolchain, const fs::path& source,
                            const fs::path& folder, const sim::Card& card);

/// One finding for each undefined symbol. NVIDIA's are `unsupported`, and are left out while the
/// program lacks a symbol of its own.
std::vector<sim::Finding> read_linker_messages(std::string_view output, const std::string& source);

}  // namespace compile
