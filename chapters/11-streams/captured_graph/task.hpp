/// @file
/// Exercise captured_graph: describe the launches once, and replay them.
#pragma once

/// Advances a ring of cells by `steps` steps. In a step, every cell at once becomes
/// `left ^ (self | right)`, where the first and the last cell are neighbours. Each of the 32 bits
/// thus follows the cellular automaton known as Rule 30.
///
/// The starter is right, but launches a small kernel for every step. The function may return before
/// its kernels end.
///
/// @param cells a device pointer to `n` cells, which must hold the result in the end
/// @param n from 1 to 2^30
/// @param steps from 1 to 2^30, and not always even
///
/// @par Alignment
/// Every buffer starts at a multiple of 256 bytes, as those from `cudaMalloc` do.
///
/// @par Budget
/// Kernels of your own do the steps, and a long ring is spread over at least 256 threads. Graphs,
/// captured or built node by node, do at least 75% of the kernels' work. On average, each kernel
/// node that you pass to `cudaGraphInstantiate` or `cudaGraphExecUpdate` runs at least 3 times.
/// This is measured with 500 and 1,001 steps; a graph of 1 to 100 steps meets it.
void captured_graph(unsigned* cells, int n, int steps);
