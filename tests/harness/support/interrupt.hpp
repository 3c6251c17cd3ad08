/// @file
/// Turns Ctrl-C and its like into an exception, so that children and temporary files are cleaned
/// up.
#pragma once

#include <stdexcept>

namespace harness {

struct Interrupted : std::runtime_error {
  explicit Interrupted(int number) : std::runtime_error("interrupted"), signal(number) {}
  int signal;
};

void catch_interrupts();
void throw_if_interrupted();

}  // namespace harness
