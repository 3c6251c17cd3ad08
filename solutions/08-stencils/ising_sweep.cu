// Gives each spin of a lattice one chance to flip: first one colour of a checkerboard, then the
// other.
#include "../../chapters/08-stencils/random_bits.hpp"
#include "../../chapters/cuda_check.hpp"

constexpr int block_cols = 32;
constexpr int block_rows = 8;
constexpr int colours = 2;

// The lattice wraps round. Adding the length first keeps the remainder from being negative.
__device__ int wrapped(int position, int length) { return (position + length) % length; }

__global__ void update_colour(int* spins, int rows, int cols, int colour, unsigned seed,
                              unsigned sweep, unsigned chance_4, unsigned chance_8) {
  // A thread takes a pair of columns. Which of the two has its colour changes from row to row.
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  const int pair = blockIdx.x * blockDim.x + threadIdx.x;
  const int col = colours * pair + (row + colour) % colours;
  if (row >= rows || col >= cols) return;

  // All four have the other colour, so nothing in this launch writes them.
  const int above = spins[wrapped(row - 1, rows) * cols + col];
  const int below = spins[wrapped(row + 1, rows) * cols + col];
  const int left = spins[row * cols + wrapped(col - 1, cols)];
  const int right = spins[row * cols + wrapped(col + 1, cols)];

  const int cell = row * cols + col;
  const int spin = spins[cell];
  const int cost = 2 * spin * (above + below + left + right);
  const unsigned chance = cost == 4 ? chance_4 : chance_8;
  if (cost <= 0 || random_bits(seed, sweep, cell) < chance) spins[cell] = -spin;
}

void ising_sweep(int* spins, int rows, int cols, unsigned seed, unsigned sweep, unsigned chance_4,
                 unsigned chance_8) {
  const int pairs = cols / colours;
  const dim3 block(block_cols, block_rows);
  const dim3 grid((pairs + block_cols - 1) / block_cols, (rows + block_rows - 1) / block_rows);
  // The second launch starts only when the first has ended, which is a barrier for the whole grid.
  for (int colour = 0; colour < colours; ++colour) {
    update_colour<<<grid, block>>>(spins, rows, cols, colour, seed, sweep, chance_4, chance_8);
    CUDA_CHECK(cudaGetLastError());
  }
}
