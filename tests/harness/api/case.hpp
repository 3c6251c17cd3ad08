/// @file
/// One call of the student's function, described for the harness to carry out.
#pragma once

#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "harness/api/arguments.hpp"
#include "harness/api/budgets.hpp"
#include "harness/api/random.hpp"
#include "harness/api/shape.hpp"

namespace harness {

/// A parameter's value: the bytes of a number, or one of the case's buffers.
struct Parameter {
  std::uint64_t bits = 0;
  int buffer = -1;
};

/// All that a case asks for.
struct Call {
  std::vector<Parameter> parameters;
  std::vector<Buffer> buffers;
  std::optional<std::vector<std::string>> printed_lines;
  std::vector<Budget> budgets;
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
  template <class... Wanted, class... Values>
  void pass_all(void (* /*function*/)(Wanted...), Values... values) {
    static_assert(sizeof...(Wanted) == sizeof...(Values), "Give one argument for each parameter");
    (pass<Wanted>(std::move(values)), ...);
  }

  template <class Wanted, class Pointer>
  void pass(Argument<Pointer> argument) {
    static_assert(std::is_convertible_v<Pointer, Wanted>, "This buffer does not fit its parameter");
    pass_buffer(std::move(argument.buffer));
  }

  template <class Wanted, class Number>
  void pass(Number number) {
    static_assert(std::is_arithmetic_v<Wanted>, "Pass a pointer with input() or output()");
    const auto value = static_cast<Wanted>(number);
    std::uint64_t bits = 0;
    std::memcpy(&bits, &value, sizeof value);
    pass_number(bits);
  }

  void pass_buffer(Buffer buffer);
  void pass_number(std::uint64_t bits);

  std::shared_ptr<Call> call_ = std::make_shared<Call>();
};

/// Grades a doctest subcase for each shape, smallest first. `describe` fills in the case.
void for_each_case(Shapes shapes, const std::function<void(Case&)>& describe);

/// Adds a sampled case of the largest size that the contract allows. `describe` passes its big
/// buffers as `vast_input` and `vast_output`. Only a few blocks are run, and no value is compared.
void largest_case(Shape shape, const std::function<void(Case&)>& describe);

}  // namespace harness
