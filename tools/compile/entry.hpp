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

// Each parameter takes whole words.
template <class... Parameters>
constexpr std::size_t words_before(std::size_t parameter) {
  const std::size_t sizes[] = {sizeof(Parameters)..., 0};
  std::size_t words = 0;
  for (std::size_t index = 0; index < parameter; ++index) words += (sizes[index] + 7) / 8;
  return words;
}

template <class Parameter>
Parameter unpack(const std::uint64_t* words) {
  Parameter value;
  std::memcpy(static_cast<void*>(&value), words, sizeof value);
  return value;
}

template <class Result, class... Parameters, std::size_t... index>
Result apply(Result (*function)(Parameters...), const std::uint64_t* words,
             std::index_sequence<index...>) {
  return function(unpack<Parameters>(words + words_before<Parameters...>(index))...);
}

template <class... Parameters>
void invoke(void (*function)(Parameters...), const std::uint64_t* words) {
  workbook_detail::apply(function, words, std::index_sequence_for<Parameters...>());
}

// One more word says where the function's value is wanted, if it is.
template <class Result, class... Parameters>
void invoke(Result (*function)(Parameters...), const std::uint64_t* words) {
  const Result result =
      workbook_detail::apply(function, words, std::index_sequence_for<Parameters...>());
  if (auto* place = unpack<Result*>(words + words_before<Parameters...>(sizeof...(Parameters))))
    *place = result;
}

}  // namespace workbook_detail

extern "C" void workbook_entry(const std::uint64_t* words) {
  workbook_detail::invoke(&WORKBOOK_FUNCTION, words);
}
#endif
