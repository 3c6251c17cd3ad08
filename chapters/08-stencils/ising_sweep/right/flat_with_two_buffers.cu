// A thread for every cell. Each half of the sweep reads one buffer and writes the whole of the
// other, copying the cells of the resting colour.
#include "../../random_bits.hpp"

struct Rule {
  unsigned seed;
  unsigned sweep;
  unsigned chances[2];
};

__global__ void half_sweep(const int* from, int* to, int rows, int cols, int colour, Rule rule) {
  const int cell = blockIdx.x * blockDim.x + threadIdx.x;
  if (cell >= rows * cols) return;
  const int row = cell / cols;
  const int col = cell % cols;
  int spin = from[cell];
  if (((row ^ col) & 1) == colour) {
    const int agreeing = (from[row == 0 ? cell + (rows - 1) * cols : cell - cols] == spin) +
                         (from[row == rows - 1 ? col : cell + cols] == spin) +
                         (from[col == 0 ? cell + cols - 1 : cell - 1] == spin) +
                         (from[col == cols - 1 ? cell - col : cell + 1] == spin);
    if (agreeing < 3 || random_bits(rule.seed, rule.sweep, cell) < rule.chances[agreeing - 3]) {
      spin = -spin;
    }
  }
  to[cell] = spin;
}

void ising_sweep(int* spins, int rows, int cols, unsigned seed, unsigned sweep, unsigned chance_4,
                 unsigned chance_8) {
  const Rule rule = {seed, sweep, {chance_4, chance_8}};
  const int blocks = (rows * cols + 127) / 128;
  int* halfway = nullptr;
  cudaMalloc(&halfway, sizeof(int) * rows * cols);
  half_sweep<<<blocks, 128>>>(spins, halfway, rows, cols, 0, rule);
  half_sweep<<<blocks, 128>>>(halfway, spins, rows, cols, 1, rule);
  cudaFree(halfway);
}
