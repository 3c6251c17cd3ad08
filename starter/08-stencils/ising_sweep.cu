// Gives each spin of a lattice one chance to flip: first one colour of a checkerboard, then the
// other.
// Task: chapters/08-stencils/ising_sweep/task.hpp
#include "../../chapters/08-stencils/random_bits.hpp"
#include "../../chapters/cuda_check.hpp"

__global__ void update_colour(int* spins, int rows, int cols, int colour, unsigned seed,
                              unsigned sweep, unsigned chance_4, unsigned chance_8) {
  // TODO: find this thread's cell of this colour, and its four neighbours.
  // TODO: work out what a flip would cost, and flip the spin if the rule says so.
}

void ising_sweep(int* spins, int rows, int cols, unsigned seed, unsigned sweep, unsigned chance_4,
                 unsigned chance_8) {
  // TODO: update all cells of colour 0, then all of colour 1, and check each launch.
}
