/// @file
/// Exercise fork_and_join: let two kernels run side by side, between two that cannot.
#pragma once

/// Finds the edges in a picture, in four stages:
///
/// | output | each cell is | it needs |
/// |---|---|---|
/// | `levels` | the pixel divided by 16 | `image` |
/// | `across` | the level to the right minus this one; 0 in the last column | `levels` |
/// | `down` | the level below minus this one; 0 in the last row | `levels` |
/// | `edges` | `abs(across) + abs(down)` | `across` and `down` |
///
/// The starter has a kernel for each stage, and runs them one after another. Keep the kernels, and
/// order them only as far as the last column demands.
///
/// All pointers are device pointers to row-major matrices of `rows` x `cols` ints. The outputs hold
/// garbage on entry. The function may return before its kernels end.
///
/// @param image pixels from 0 to 255; they must not change
/// @param levels,across,down,edges the outputs
/// @param rows,cols from 1 to 32,768
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes. Its later rows need not.
///
/// @par Budget
/// Kernels of your own write the outputs, and a large picture is spread over at least 256 threads.
/// At least 25% of the kernels' work, counted in bytes loaded and stored, can run beside another
/// kernel. From its first launch to its last, the host does not wait for the device.
void fork_and_join(const int* image, int* levels, int* across, int* down, int* edges, int rows,
                   int cols);
