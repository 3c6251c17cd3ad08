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
  using std::runtime_error::runtime_error;
};

/// The exercise is for Hopper, and the GPU is of another kind.
struct NoHopper : NoGpu {
  using NoGpu::NoGpu;
};

/// The value for nvcc's `-arch` that suits the exercise on the first GPU. Throws `NoGpu` if there
/// is none for it, and another error if there is one that cannot be used.
std::string gpu_architecture(const Manifest& manifest);

}  // namespace harness
