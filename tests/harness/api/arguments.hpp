/// @file
/// The pointer arguments of a call: what they hold, where they lie and what must come back.
#pragma once

#include <cstring>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "harness/api/buffer.hpp"
#include "harness/api/small_floats.hpp"

namespace harness {

/// A buffer that is passed as a `Pointer`. It is one device allocation unless told otherwise.
template <class Pointer>
struct Argument {
  Buffer buffer;  ///< @private

  /// In ordinary host memory. For a table, so are its rows.
  Argument on_host() && {
    buffer.on_host = true;
    return std::move(*this);
  }

  /// In pinned host memory, from `cudaMallocHost`.
  Argument pinned() && {
    buffer.is_pinned = true;
    return std::move(*this).on_host();
  }

  /// In managed memory, from `cudaMallocManaged`. The host has filled it, and reads it on return.
  Argument managed() && {
    buffer.is_managed = true;
    return std::move(*this).pinned();
  }

  /// An input that only describes the data, such as row lengths or a filter. Host code may read it
  /// too.
  Argument describing_layout() && {
    buffer.describes_layout = true;
    return std::move(*this);
  }

  /// Messages name its cells by row and column.
  Argument as_matrix(int cols) && {
    buffer.cols = cols;
    return std::move(*this);
  }

  /// An output of grey bytes that is also saved as a picture, which the student can open.
  Argument as_picture(int cols) && {
    buffer.picture_channels = 1;
    return std::move(*this).as_matrix(cols);
  }

  /// The same, with a red, a green and a blue byte for each of a row's `cols` pixels.
  Argument as_colour_picture(int cols) && {
    buffer.picture_channels = 3;
    return std::move(*this).as_matrix(3 * cols);
  }

  /// Passed as a pointer to structs, each of which is made of some of the cells. Messages name the
  /// struct and the cell in it.
  template <class Struct>
  auto as() && {
    using Cell = std::remove_pointer_t<Pointer>;
    buffer.struct_cells = sizeof(Struct) / buffer.element.bytes;
    if (buffer.struct_cells > 1 && buffer.cols == 0) buffer.cols = buffer.struct_cells;
    return Argument<std::conditional_t<std::is_const_v<Cell>, const Struct, Struct>*>{
        std::move(buffer)};
  }

  /// Rows start `pitch_bytes` apart, and the padding between them must not change.
  Argument pitched(int cols, std::size_t pitch_bytes) && {
    buffer.pitch_bytes = pitch_bytes;
    return std::move(*this).as_matrix(cols);
  }

  /// A table of pointers to rows, which are allocated in shuffled order. An empty row is null.
  Argument<const Pointer*> as_rows(const std::vector<int>& lengths) && {
    buffer.row_lengths = lengths;
    return {std::move(buffer)};
  }

  Argument<const Pointer*> as_rows(int rows, int cols) && {
    return std::move(*this).as_rows(std::vector<int>(rows, cols));
  }

  /// Outputs are compared exactly unless they are given a tolerance.
  Argument within(Tolerance tolerance) && {
    buffer.tolerance = tolerance;
    return std::move(*this);
  }

  /// An absolute tolerance for each cell, for sums whose terms may cancel.
  Argument within_each(const std::vector<double>& tolerances) && {
    buffer.cell_tolerances = tolerances;
    return std::move(*this);
  }
};

namespace detail {

template <class T>
std::string bytes_of(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

/// The type that the function has for cells of type `T`.
template <class T>
struct NativeOf {
  using type = T;
};
template <class Type>
struct NativeOf<SmallFloat<Type>> {
  using type = Type;
};
template <class T>
using Native = typename NativeOf<T>::type;

template <class T>
Buffer buffer_of(const char* name) {
  static_assert((std::is_arithmetic_v<T> && sizeof(T) <= 8) || !std::is_same_v<T, Native<T>>,
                "Cells are numbers of up to 8 bytes. For structs, see Argument::as");
  Buffer buffer;
  buffer.name = name;
  buffer.element.bytes = sizeof(T);
  buffer.element.is_bfloat16 = std::is_same_v<T, BFloat16>;
  if constexpr (std::is_integral_v<T>) {
    buffer.element.kind =
        std::is_signed_v<T> ? Element::Kind::signed_integer : Element::Kind::unsigned_integer;
  }
  return buffer;
}

}  // namespace detail

/// Holds `values`, and must come back unchanged.
template <class T>
Argument<const detail::Native<T>*> input(const char* name, const std::vector<T>& values) {
  Buffer buffer = detail::buffer_of<T>(name);
  buffer.is_input = true;
  buffer.initial = detail::bytes_of(values);
  return {std::move(buffer)};
}

/// Holds garbage, and must come back holding `expected`.
template <class T>
Argument<detail::Native<T>*> output(const char* name, const std::vector<T>& expected) {
  Buffer buffer = detail::buffer_of<T>(name);
  buffer.is_output = true;
  buffer.expected = detail::bytes_of(expected);
  return {std::move(buffer)};
}

/// An output of one cell, which messages call `*name`.
template <class T>
Argument<detail::Native<T>*> scalar_output(const char* name, T expected) {
  auto argument = output(name, std::vector<T>{expected});
  argument.buffer.is_scalar = true;
  return argument;
}

/// A float on the host that must come back holding a time. Any finite value is right: which events
/// it lies between is for the budget `events_bracket` to judge.
inline Argument<float*> elapsed_output(const char* name) {
  Argument<float*> argument = scalar_output(name, 0.0F).on_host().within({.absolute = 1e30});
  argument.buffer.is_elapsed_time = true;
  return argument;
}

/// Holds `values`, and must come back holding `expected`.
template <class T>
Argument<detail::Native<T>*> in_place(const char* name, const std::vector<T>& values,
                                      const std::vector<T>& expected) {
  auto argument = output(name, expected);
  argument.buffer.is_input = true;
  argument.buffer.initial = detail::bytes_of(values);
  return argument;
}

/// In a `largest_case`, an input in which every cell holds `value`.
template <class T>
Argument<const detail::Native<T>*> vast_input(const char* name, std::size_t cells, T value = T()) {
  Buffer buffer = detail::buffer_of<T>(name);
  buffer.is_input = true;
  buffer.vast_bytes = cells * sizeof(T);
  static_assert(sizeof(T) <= sizeof buffer.filling, "A vast input has cells of up to 4 bytes");
  const std::string word = detail::bytes_of(std::vector<T>(sizeof buffer.filling, value));
  std::memcpy(&buffer.filling, word.data(), sizeof buffer.filling);
  return {std::move(buffer)};
}

/// In a `largest_case`, an output of which every cell must be written.
template <class T>
Argument<detail::Native<T>*> vast_output(const char* name, std::size_t cells) {
  Buffer buffer = detail::buffer_of<T>(name);
  buffer.is_output = true;
  buffer.vast_bytes = cells * sizeof(T);
  return {std::move(buffer)};
}

/// In a `largest_case`, an input that may be changed, or an output that need not be filled.
template <class T>
Argument<detail::Native<T>*> vast_in_place(const char* name, std::size_t cells, T value = T()) {
  Buffer buffer = vast_input<T>(name, cells, value).buffer;
  buffer.is_output = true;
  return {std::move(buffer)};
}

}  // namespace harness
