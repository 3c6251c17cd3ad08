/// @file
/// A fault of the command or the machine, and never of the code under test.
#pragma once

#include <stdexcept>

namespace support {

/// Ends the program with exit status 2. The text names the cause and the next step.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace support
