/// @file
/// Exercise neutron_shield: follow random neutrons through a wall, and count where they end.
#ifndef WORKBOOK_NEUTRON_SHIELD_TASK
#define WORKBOOK_NEUTRON_SHIELD_TASK

/// A wall of layers, and what each layer does to a neutron that visits it.
struct Shield {
  int layers;        ///< From 1 to 1,000.
  float absorption;  ///< The chance that it stops there, from 0.001 to 1.
  float reversal;    ///< The chance that it turns round, if it has not stopped, from 0 to 1.
};

/// Follows each neutron until it stops or leaves the wall, and returns how many leave at the back.
///
/// Neutron number `i` has a `curandStatePhilox4_32_10_t` of its own, which starts as
/// `curand_init(seed, i, 0, &state)` sets it. The neutron starts in layer 0, heading towards
/// higher layers. While it is in a layer, from 0 to `layers - 1`, it does this:
///
/// 1. If `curand_uniform(&state) <= absorption`, it stops, and counts for `absorbed[layer]`.
/// 2. Otherwise it draws again. If `curand_uniform(&state) <= reversal`, it turns round.
/// 3. It moves one layer in the direction in which it now heads.
///
/// A neutron that reaches layer `layers` has left at the back. One that reaches layer -1 has left
/// at the front, and is not counted. That fixes every number that is drawn, so all counts must be
/// exact.
///
/// @param neutrons from 1 to 2^30; they are numbered from 0
/// @param seed any value, with all its 64 bits
/// @param absorbed a device pointer to an int for each layer; they hold garbage on entry
///
/// @par Alignment
/// `absorbed` starts at a multiple of 256 bytes.
///
/// @par Budget
/// Kernels of your own follow the neutrons. For 20,000 neutrons and 6 layers, they start at least
/// 1,024 threads, and make at most 0.25 global atomics for each neutron. Counts that each block
/// keeps in shared memory meet this.
int neutron_shield(Shield shield, int neutrons, unsigned long long seed, int* absorbed);

#endif
