// The CUDA calls that only pass their arguments on. C++ cannot define a function from a type alone,
// so each name is bound to its stub when the library is loaded.
#include "runtime/connection.hpp"

#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

// The header turns some names into others, so `name` is expanded before it is quoted.
#define SIM_QUOTED(name) #name
// NOLINTBEGIN(bugprone-macro-parentheses)
#define SIM_BIND(name)                                                                            \
  extern "C" auto stub_for_##name() -> void (*)() {                                               \
    return reinterpret_cast<void (*)()>(&sim::Stub<sim::CallNumber::name, decltype(name)>::send); \
  }                                                                                               \
  [[gnu::ifunc("stub_for_" #name)]] void bound_##name() asm(SIM_QUOTED(name));
// NOLINTEND(bugprone-macro-parentheses)
SIM_FOR_EACH_CUDA_CALL(SIM_BIND)
