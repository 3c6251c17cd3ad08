// Usage: generate_kernels FIRST_SEED COUNT > kernels.cu
// Writes a program of seeded random kernels, which prints a hash of the results of each.
#include <fmt/format.h>

#include <cstdlib>
#include <random>
#include <span>
#include <string>
#include <vector>

#include "statements.hpp"

namespace differential {
namespace {

constexpr unsigned variables_of_each_type = 3;
constexpr unsigned statements_per_kernel = 24;
constexpr unsigned deepest_nesting = 2;

class KernelWriter {
 public:
  explicit KernelWriter(unsigned seed) : seed_(seed), random_(seed) {}

  std::string kernel() {
    std::string text = fmt::format(R"(
__global__ void kernel_{}(const unsigned* in, Results* results) {{
  __shared__ unsigned board[block_threads], shared_totals[2];
  const unsigned thread = blockIdx.x * block_threads + threadIdx.x, mask = ~0U;
  unsigned* totals = results->totals;
  unsigned* cell = &results->cells[thread];
  float* float_cell = &results->float_cells[thread];
  unsigned own[5] = {{}};
  unsigned long long hash = 0;
  if (threadIdx.x < 2) shared_totals[threadIdx.x] = 0;
  __syncthreads();
)",
                                   seed_);
    for (unsigned index = 0; index < variables_of_each_type; ++index) {
      text += fmt::format("  unsigned u{} = {};\n", index, input());
      text += fmt::format("  unsigned short h{} = {} >> 16;\n", index, input());
      text += fmt::format("  float f{} = __uint_as_float({});\n", index, input());
      text += fmt::format("  unsigned long long w{} = u{} * 0x100000000ULL + {};\n", index, index,
                          input());
      text += fmt::format("  double d{} = __hiloint2double({}, u{} & {});\n", index, input(), index,
                          index == 0 ? "0" : "~0U");
    }
    for (unsigned index = 0; index < statements_per_kernel; ++index) text += statement(0);
    return text +
           "  __syncthreads();\n  results->hashes[thread] = hash + *cell + bits(*float_cell) + "
           "shared_totals[thread % 2];\n}\n";
  }

 private:
  // The standard fixes the engine's output, but not that of its distributions.
  std::size_t below(std::size_t count) { return random_() % count; }
  std::string_view one_of(std::span<const std::string_view> choices) {
    return choices[below(choices.size())];
  }

  std::string input() {
    const std::size_t step = 2 * below(64) + 1;
    return fmt::format("in[(thread * {} + {}) % input_count]", step, below(256));
  }

  std::string variable(char type) {
    return fmt::format("{}{}", type, below(variables_of_each_type));
  }

  /// Makes the choices in a pattern, and notes the variables that it uses.
  std::string expand(std::string_view pattern) {
    std::string text;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
      if (pattern[at] == '$') {
        used_.push_back(variable(pattern[++at]));
        text += used_.back();
      } else if (pattern[at] == '{') {
        std::vector<std::string_view> choices;
        while (pattern[at] != '}') {
          const std::size_t end = pattern.find_first_of("|}", at + 1);
          choices.push_back(pattern.substr(at + 1, end - at - 1));
          at = end;
        }
        text += expand(one_of(choices));
      } else {
        text += pattern[at];
      }
    }
    return text;
  }

  /// The source `s` is a small number, as for a shift.
  std::string inline_ptx(std::string_view pattern) {
    const std::string chosen = expand(pattern);
    const std::size_t arrow = chosen.find(" <- ");
    const auto constraint = [](char type) {
      return type == 'u' || type == 's' ? 'r' : type == 'w' ? 'l' : type;
    };
    used_.push_back(variable(chosen[0]));
    std::string places = "%0";
    std::string sources;
    unsigned count = 0;
    for (const char type : chosen.substr(arrow + 4)) {
      places += fmt::format(", %{}", ++count);
      sources += fmt::format("{}\"{}\"({})", count == 1 ? "" : ", ", constraint(type),
                             type == 's' ? variable('u') + " % 70" : variable(type));
    }
    return fmt::format("asm(\"{} {};\" : \"={}\"({}) : {});", chosen.substr(2, arrow - 2), places,
                       constraint(chosen[0]), used_.back(), sources);
  }

  std::string body(unsigned depth, bool knows_mask) {
    std::string text;
    for (std::size_t count = 1 + below(3); count > 0; --count)
      text += statement(depth + 1, knows_mask);
    return text;
  }

  std::string branch(unsigned depth, bool knows_mask) {
    std::string text = fmt::format("  {{ const bool taken = {};\n",
                                   expand("{$u & 8|$f < $f|$u % 7 == 0|threadIdx.x < 20}"));
    text += knows_mask ? "  const unsigned both = mask, some = __ballot_sync(mask, taken);\n"
                       : "  const unsigned both = 0, some = 0;\n";
    text += "  if (taken) { const unsigned mask = some;\n" + body(depth, knows_mask);
    text += "  } else { const unsigned mask = both & ~some;\n" + body(depth, knows_mask);
    return text + "  } }\n";
  }

  std::string loop(unsigned depth) {
    std::string text =
        fmt::format("  for (unsigned left = {}; left > 0; --left) {{\n", expand("$u % {3|6}"));
    text += body(depth, false);
    text += fmt::format("  if ({}\n", expand("$u % 5 == 0) {break|continue};"));
    return text + body(depth, false) + "  }\n";
  }

  std::string statement(unsigned depth, bool knows_mask = true) {
    const std::size_t roll = below(20);
    if (roll == 0 && depth < deepest_nesting) return loop(depth);
    if (roll == 1 && depth < deepest_nesting) return branch(depth, knows_mask);
    used_.clear();
    std::string text;
    if (roll == 2 && depth == 0) {
      text = expand(one_of(block_statements));
    } else if (roll == 3 && knows_mask) {
      text = expand(one_of(warp_statements));
    } else {
      text = roll < 8 ? expand(one_of(plain_statements)) : inline_ptx(one_of(instructions));
    }
    // Every step goes into the hash, so that no later step can hide a wrong one.
    for (const std::string& name : used_)
      text += fmt::format(" hash = hash * 31 + bits({});", name);
    return "  " + text + '\n';
  }

  unsigned seed_;
  std::mt19937 random_;
  std::vector<std::string> used_;
};

}  // namespace
}  // namespace differential

int main(int count, char** arguments) {
  if (count != 3) {
    fmt::print(stderr, "Usage: generate_kernels FIRST_SEED COUNT > kernels.cu\n");
    return 2;
  }
  const auto first = static_cast<unsigned>(std::strtoul(arguments[1], nullptr, 10));
  const auto end = first + static_cast<unsigned>(std::strtoul(arguments[2], nullptr, 10));
  fmt::print("#pragma nv_diag_suppress 177, 550\n#include \"{}\"\n", PRELUDE);
  for (unsigned seed = first; seed < end; ++seed)
    fmt::print("{}", differential::KernelWriter(seed).kernel());
  fmt::print("\nint main() {{\n  bool ran = true;\n");
  for (unsigned seed = first; seed < end; ++seed)
    fmt::print("  ran &= run({0}, kernel_{0});\n", seed);
  fmt::print("  return ran ? 0 : 1;\n}}\n");
}
