/// @file
/// Decodes one function: gives its names registers and addresses, and its statements handlers.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <unordered_map>

#include "engine/decode/primitives.hpp"
#include "engine/program.hpp"

namespace sim {

/// What a name in a function stands for.
struct Symbol {
  enum class Kind : std::uint8_t {
    reg,
    call_parameter,    ///< Lives in registers, from `slot` on.
    kernel_parameter,  ///< `value` is its offset among the parameters.
    local,             ///< `value` is its address less the frame's.
    fixed_address,     ///< `value` is the address.
  };
  Kind kind = Kind::reg;
  Slot slot = 0;
  std::uint64_t bytes = 0;
  std::uint64_t value = 0;
};

class FunctionBuilder {
 public:
  /// @param kernel null unless `source` is a kernel
  FunctionBuilder(const Primitives& primitives, Program& program, const ptx::Function& source,
                  const Kernel* kernel);
  std::unique_ptr<Function> build();
  /// Decodes a small function of a library's in place of a call to it, if it can. With `-G` even
  /// `sqrtf` and `atomicAdd` are calls, two deep. The student's own functions keep their frames.
  bool inline_call(const ptx::Function& callee, const Call& call);

  std::optional<Symbol> find(std::string_view name, std::uint32_t scope);
  /// @throws Unsupported
  [[nodiscard]] const ptx::Label& label(std::string_view name, std::uint32_t scope) const;
  Slot add_registers(std::uint64_t count, bool start_unset = false);
  Slot constant(std::uint64_t value);
  /// A constant that differs from lane to lane.
  Slot lane_constants(const LaneValues& values);
  /// Holds the carry between `add.cc` and `addc`.
  Slot carry_register();
  /// For a loop within one statement, which has no label to name.
  void aim_last_branch_at(std::uint32_t position);
  /// For statements in their order.
  Site site_at(std::uint32_t location);
  Function& function() { return *function_; }
  [[nodiscard]] const Primitives& primitives() const { return primitives_; }
  [[nodiscard]] Program& program() const { return program_; }
  [[nodiscard]] const Kernel* kernel() const { return kernel_; }
  [[nodiscard]] const std::set<Site>& unset_uses() const { return unset_uses_; }

 private:
  using ScopedName = std::pair<std::uint32_t, std::string_view>;

  /// For a callee, whose code goes into its caller's function.
  FunctionBuilder(FunctionBuilder& caller, const ptx::Function& source);
  void index_names();
  /// Returns the position at which each statement starts, and the end.
  std::vector<std::uint32_t> decode_statements();
  Symbol define(const ptx::Variable& variable);
  Symbol add_local(const ptx::Variable& variable);
  void define_parameters();
  [[nodiscard]] bool is_address_taken(std::string_view name) const;
  SlotRange spill_parameter(const ptx::Variable& parameter);
  void decode(const ptx::Statement& statement);
  [[nodiscard]] std::optional<ptx::Statement> with_local_named(
      const ptx::Statement& statement) const;
  void resolve_branches(const std::vector<std::uint32_t>& starts);

  const Primitives& primitives_;
  Program& program_;
  const ptx::Function& source_;
  const Kernel* kernel_;
  std::set<Site> unset_uses_ = program_.unset_uses_in(source_);
  struct Product {
    Function function;
    std::unordered_map<std::uint64_t, Slot> constants;
    std::vector<bool> is_resolved;  ///< By position: whether a branch there has its final target.
  };
  std::shared_ptr<Product> product_ = std::make_shared<Product>();
  Function* function_ = &product_->function;
  unsigned depth_ = 0;  ///< Of inlined calls.
  std::map<ScopedName, const ptx::Variable*> declarations_;
  std::map<ScopedName, const ptx::Label*> labels_;
  std::map<ScopedName, Symbol> symbols_;
  /// By offset in the compiler's one block of locals: what to add to reach the source's variable.
  std::map<std::uint64_t, std::uint64_t> named_locals_;
  Slot carry_ = discard_slot;
  Site last_site_ = no_site;
};

}  // namespace sim
