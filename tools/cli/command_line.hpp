/// @file
/// The grammar of the command line. Only its source file includes CLI11, which is slow to compile.
#pragma once

#include "system/exit.hpp"

namespace cli {

/// Parses the arguments and carries out the command. @throws Error
Exit run_command_line(int argc, char** argv);

}  // namespace cli
