/// @file
/// How unset values pass through bulk copies, and from shared memory into a `wgmma`'s sums.
#pragma once

#include "checks/unset/origins.hpp"
#include "checks/unset/set_bits.hpp"
#include "engine/async_proxy.hpp"

namespace sim {

/// @param from null if all its bytes count as set
void follow_unset(const BulkBytes& bytes, SetBits& to, const SetBits* from, UnsetOrigins& origins);
void follow_unset(const WarpgroupProduct& product, const SetBits& shared, UnsetOrigins& origins);

}  // namespace sim
