/// @file
/// The random numbers of ising_sweep. Kernels and the host reference call the same function.
#pragma once

/// nvcc compiles a function with this mark for both sides. Other compilers know only the host.
#ifdef __CUDACC__
#define WORKBOOK_HOST_DEVICE __host__ __device__
#else
#define WORKBOOK_HOST_DEVICE
#endif

/// A number from 0 to 2^32 - 1 that looks random, and depends on nothing but the arguments.
/// The mixing is that of the SplitMix64 generator.
inline WORKBOOK_HOST_DEVICE unsigned random_bits(unsigned seed, unsigned sweep, unsigned cell) {
  const unsigned long long counter = static_cast<unsigned long long>(sweep) << 32 | cell;
  unsigned long long bits = seed + (counter + 1) * 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return static_cast<unsigned>((bits ^ (bits >> 31)) >> 32);
}
