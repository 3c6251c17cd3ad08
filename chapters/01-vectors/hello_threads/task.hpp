/// @file
/// Exercise hello_threads: say hello from every thread.
#pragma once

/// Launches `blocks` blocks of `threads_per_block` threads, each of which prints one line.
///
/// The line gives the thread's index in its block, its block's index in the grid, and its index in
/// the whole grid. For 2 blocks of 2 threads, in any order:
///
///     Hello from thread 0 of block 0: global index 0
///     Hello from thread 1 of block 0: global index 1
///     Hello from thread 0 of block 1: global index 2
///     Hello from thread 1 of block 1: global index 3
///
/// Nothing else may be printed to standard output.
///
/// @param blocks at least 1, with at most 2^30 threads in all
/// @param threads_per_block from 1 to 1024
///
/// @par Budget
/// A kernel prints the lines, and no thread calls `printf` more than once.
void hello_threads(int blocks, int threads_per_block);
