/// @file
/// Handles are consecutive numbers, in a range for each kind, and are never used twice. So one
/// that is stale or unset is recognised.
#pragma once

#include <fmt/format.h>

#include <deque>

#include "server/context.hpp"

namespace sim {

template <class Handle, class Object>
Handle newest_handle(const std::deque<Object>& objects, std::uint64_t first_handle) {
  return static_cast<Handle>(pointer_to(first_handle + objects.size() - 1));
}

/// Null for a handle that was never given out.
template <class Object>
Object* find_by_handle(std::deque<Object>& objects, std::uint64_t first_handle, void* handle) {
  const std::uint64_t index = address_of(handle) - first_handle;
  return index < objects.size() ? &objects[index] : nullptr;
}

/// What to say and return when a handle of some kind is bad.
struct HandleKind {
  const char* name;
  cudaError_t status;
  const char* if_never_created;
  const char* if_destroyed;
};

/// Fails the call if `object` is null or has been destroyed.
template <class Object>
Object& living(Context& context, Object* object, const HandleKind& kind) {
  if (object == nullptr) {
    context.refuse(kind.status, "uninitialized",
                   {fmt::format("{} that was never created", kind.name),
                    fmt::format("This call was given a value that is no {}.", kind.name),
                    kind.if_never_created});
  }
  if (object->destroyed_by != 0) {
    context.refuse(
        kind.status, "use-after-free",
        {fmt::format("{} used after it was destroyed", kind.name),
         fmt::format("The {} given to this call has been destroyed.", kind.name),
         context.resets.contains(object->destroyed_by) ? advice_after_reset : kind.if_destroyed},
        context.host_calls.site_of(object->destroyed_by));
  }
  return *object;
}

}  // namespace sim
