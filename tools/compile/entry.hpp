/// @file
/// nvcc reads this before every answer, after the exercise's `task.hpp`. It gives the worker one
/// entry point that does not depend on the signature.
#pragma once

// An answer needs no include, even for printf, assert or exit.
#include <cassert>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <utility>

#if defined(WORKBOOK_FUNCTION) && !defined(__CUDA_ARCH__)
// Makes the debug information, and so the simulator, see the frames below as nobody's.
#line 1 "/usr/include/workbook-entry"
namespace workbook_detail {

template <class Parameter>
Parameter unpack(std::uint64_t word) {
  Parameter value;
  std::memcpy(&value, &word, sizeof value);
  return value;
}

template <class... Parameters, std::size_t... index>
void invoke(void (*function)(Parameters...), const std::uint64_t* words,
            std::index_sequence<index...>) {
  function(unpack<Parameters>(words[index])...);
}

template <class... Parameters>
void invoke(void (*function)(Parameters...), const std::uint64_t* words) {
  workbook_detail::invoke(function, words, std::index_sequence_for<Parameters...>());
}

}  // namespace workbook_detail

extern "C" void workbook_entry(const std::uint64_t* words) {
  workbook_detail::invoke(&WORKBOOK_FUNCTION, words);
}
#endif
