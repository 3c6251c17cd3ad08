/// @file
/// One call of the student's function, described for the harness to carry out.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "harness/api/arguments.hpp"
#include "harness/api/budgets.hpp"
#include "harness/api/random.hpp"
#include "harness/api/shape.hpp"

namespace harness {

/// Eight bytes of the parameters: those of a number or a struct, or one of the case's buffers.
struct Parameter {
  std::uint64_t bits = 0;
  int buffer = -1;
};

/// A member of a struct, and the number, struct or buffer that it is given.
template <class Struct, class Field, class Value>
struct Member {
  Field Struct::* field;
  Value value;
};

template <class Struct, class Field, class Value>
Member<Struct, Field, Value> member(Field Struct::* field, Value value) {
  return {field, std::move(value)};
}

/// @private
template <class Struct, class... Given>
struct Members {
  std::tuple<Given...> given;
};

/// A struct that has buffers in it: `members<Csr>(member(&Csr::rows, 3), member(...))`. Members
/// that are not named are zero.
template <class Struct, class... Given>
Members<Struct, Given...> members(Given... given) {
  return {{std::move(given)...}};
}

/// All that a case asks for.
struct Call {
  std::vector<Parameter> parameters;
  std::vector<Buffer> buffers;
  std::optional<std::vector<std::string>> printed_lines;
  std::vector<Budget> budgets;
  /// The type of the function's value, until `expect_returned` has made a buffer of it.
  std::optional<Element> unjudged_return;
};

class Case {
 public:
  Case(Shape case_shape, std::uint64_t seed);  ///< @private

  const Shape shape;
  Random random;

  /// States the arguments, which must fit the function: `call<decltype(vector_add)>(...)`.
  template <class Function, class... Values>
  void call(Values... values) {
    pass_all(static_cast<Function*>(nullptr), std::move(values)...);
  }

  /// The function must return this. It follows `call`, and has the type that the function returns.
  template <class Number>
  void expect_returned(Number value, Tolerance tolerance = {}) {
    pass_returned(scalar_output("return", value).on_host().within(tolerance).buffer);
  }

  /// Kernels must print exactly these lines, in any order.
  void expect_printed(std::vector<std::string> lines);

  /// Adds budgets. They are judged if the shape is measured and the backend is the simulator.
  void require(const Budget& budget);
  void require(const std::vector<Budget>& budgets);

  /// @private
  const Call& description() const { return *call_; }
  /// @private
  std::shared_ptr<const Call> shared_description() const { return call_; }

 private:
  template <class Result, class... Wanted, class... Values>
  void pass_all(Result (* /*function*/)(Wanted...), Values... values) {
    static_assert(sizeof...(Wanted) == sizeof...(Values), "Give one argument for each parameter");
    (put<Wanted>(add_parameter(sizeof(Wanted)), std::move(values)), ...);
    if constexpr (!std::is_void_v<Result>) {
      call_->unjudged_return = detail::buffer_of<Result>("").element;
      add_parameter(sizeof(Result*));
    }
  }

  /// @param at a byte among those of all parameters
  template <class Wanted, class Pointer>
  void put(std::size_t at, Argument<Pointer> argument) {
    static_assert(std::is_convertible_v<Pointer, Wanted>, "This buffer does not fit its parameter");
    put_buffer(at, std::move(argument.buffer));
  }

  template <class Wanted, class Struct, class... Given>
  void put(std::size_t at, Members<Struct, Given...> all) {
    static_assert(std::is_same_v<Struct, Wanted>, "This struct does not fit its parameter");
    std::apply([&](Given&... given) { (put_member(at, std::move(given)), ...); }, all.given);
  }

  template <class Wanted, class Value>
  void put(std::size_t at, Value given) {
    static_assert(!std::is_pointer_v<Wanted>, "Pass a pointer with input() or output()");
    static_assert(std::is_trivially_copyable_v<Wanted>,
                  "A parameter is a number or a plain struct");
    const auto value = static_cast<Wanted>(given);
    put_bytes(at, &value, sizeof value);
  }

  template <class Struct, class Field, class Value>
  void put_member(std::size_t at, Member<Struct, Field, Value> given) {
    const Struct sample{};
    const auto offset = reinterpret_cast<const char*>(&(sample.*given.field)) -
                        reinterpret_cast<const char*>(&sample);
    put<Field>(at + offset, std::move(given.value));
  }

  /// Returns where it starts. Each takes whole words, as `compile/entry.hpp` expects.
  std::size_t add_parameter(std::size_t bytes);
  void put_bytes(std::size_t at, const void* bytes, std::size_t count);
  void put_buffer(std::size_t at, Buffer buffer);
  void pass_returned(Buffer buffer);

  std::shared_ptr<Call> call_ = std::make_shared<Call>();
};

/// Grades a doctest subcase for each shape, smallest first. `describe` fills in the case.
void for_each_case(Shapes shapes, const std::function<void(Case&)>& describe);

/// Adds a sampled case of the largest size that the contract allows. `describe` passes its big
/// buffers as `vast_input` and `vast_output`. Only a few blocks are run, and no value is compared.
void largest_case(Shape shape, const std::function<void(Case&)>& describe);

}  // namespace harness
