/// @file
/// Finds out what to compile for.
#pragma once

#include <stdexcept>
#include <string>

#include "exercise/manifest.hpp"

namespace harness {

struct NoGpu : std::runtime_error {
  NoGpu()
      : std::runtime_error("this machine has no NVIDIA GPU. Use the simulator: --backend sim") {}
};

/// The value for nvcc's `-arch` that suits the first GPU. Throws `NoGpu` if there is none, and
/// another error if there is one that cannot be used.
std::string gpu_architecture(const Toolchain& toolchain);

}  // namespace harness
