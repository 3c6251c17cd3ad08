/// @file
/// Exercise heat_3d: one step of heat flowing through a box, with values reused in registers.
#ifndef WORKBOOK_HEAT_3D_TASK
#define WORKBOOK_HEAT_3D_TASK

/// The sides of a volume. Cell `[plane][row][col]` has the index
/// `(plane * rows + row) * cols + col`.
struct Box {
  int planes, rows, cols;
};

/// Sets each cell of `out` to `here + rate * (around - 6 * here)`.
///
/// `here` is the same cell of `in`, and `around` is the sum of its six neighbours in `in`: one on
/// each side along each axis. The walls let no heat through, so a neighbour outside the box counts
/// as `here`.
///
/// Both pointers are device pointers. The function may return before its kernels end. The tolerance
/// allows for floats, and any order of adding.
///
/// @param in a float from -1,000 to 1,000 for each cell; they must not change
/// @param out a float for each cell; they hold garbage on entry
/// @param box each side is from 1 to 1,024
/// @param rate from 0 to 1/6
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes. Its later rows and planes need not.
///
/// @par Budget
/// Kernels of your own compute the output. On 24 planes of 40 x 64, at least 256 threads do the
/// work. They load at most 24 bytes from global memory for each cell, and fetch at most 2.5 bytes
/// for each that they use. Threads that each take a line through 4 to 16 planes meet this, and so
/// do tiles in shared memory.
void heat_3d(const float* in, float* out, Box box, float rate);

#endif
