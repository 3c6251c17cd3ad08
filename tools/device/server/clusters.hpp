/// @file
/// Which clusters a kernel may be launched in.
#pragma once

#include "server/launch.hpp"

namespace sim {

/// Zeros if neither the code nor `cudaFuncSetAttribute` asks for any.
Dim3 required_cluster(const Modules::Entry& entry, const Kernel& kernel);
unsigned largest_cluster(const Target& target, const Modules::Entry& entry);

/// Gives the grid its clusters, unless no GPU would.
/// @param asked by the launch's attribute; zeros if it has none
std::optional<Objection> choose_cluster(GridPlan& grid, const Modules::Entry& entry,
                                        const Dim3& asked);

}  // namespace sim
