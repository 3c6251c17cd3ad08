#include "engine/program.hpp"

#include <algorithm>
#include <cstring>
#include <fstream>
#include <set>

#include "engine/addresses.hpp"
#include "engine/decode/function_builder.hpp"
#include "engine/device.hpp"
#include "engine/names.hpp"
#include "ptx/parser.hpp"

namespace sim {
namespace {

constexpr std::uint64_t dynamic_shared_alignment = 16;

/// From sm_80 on, cooperative groups keep their scratch where this register points.
constexpr std::string_view reserved_shared_name = "%reserved_smem_offset_1";

ptx::Variable reserved_shared_memory() {
  ptx::Variable variable;
  variable.name = reserved_shared_name;
  variable.space = Space::shared;
  variable.bytes = 288;
  return variable;
}

std::uint64_t round_up(std::uint64_t value, std::uint64_t step) {
  return (value + step - 1) / step * step;
}

bool file_mentions_nan(const std::string& path) {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    for (const char* spelling :
         {"NAN", "nan(\"", "nanf(", "_NaN", "7fc0", "7FC0", "7ff8", "7FF8", "2143289344", "0/0",
          "0 / 0", "f/0", "f / 0", "INFINITY -", "INFINITY *"}) {
      if (line.find(spelling) != std::string::npos) return true;
    }
  }
  return false;
}

/// Finds an entry whose name may come from another compilation of the same file.
template <class Map>
auto find_symbol(const Map& map, std::string_view name) {
  if (const auto exact = map.find(name); exact != map.end()) return exact;
  const std::string stable = stable_name(name);
  return std::ranges::find_if(
      map, [&](const auto& entry) { return stable_name(entry.first) == stable; });
}

}  // namespace

Program::Program(Device& device, std::string ptx_text)
    : device_(device),
      module_(ptx::parse(std::move(ptx_text))),
      source_variables_(ptx::read_source_variables(module_)),
      decoded_(module_.functions.size()) {
  for (const auto& [number, file] : module_.files) {
    is_students_file_[number] = is_students_file(file);
    mentions_nan_ |= is_students_file_[number] && file_mentions_nan(file);
  }
  module_.variables.push_back(reserved_shared_memory());
  for (const ptx::Variable& variable : module_.variables) {
    variables_[variable.name] = &variable;
    place(variable);
  }
  for (std::size_t number = 0; number < module_.functions.size(); ++number) {
    const ptx::Function& function = module_.functions[number];
    if (function.is_defined || !function_numbers_.contains(function.name)) {
      function_numbers_[function.name] = number;
    }
    for (const ptx::Variable& variable : function.variables) {
      if (variable.space == Space::shared) place(variable);
    }
  }
  initialise_variables();
}

void Program::place(const ptx::Variable& variable) {
  if (variable.space == Space::shared) {
    if (shared_variables_.size() >= addresses::most_shared_variables) {
      throw Unsupported("a file with more than 4,094 __shared__ variables");
    }
    shared_numbers_[&variable] =
        variable.is_extern ? dynamic_shared_array : shared_variables_.size();
    if (!variable.is_extern) shared_variables_.push_back(&variable);
    return;
  }
  if (variable.is_extern) return;
  Allocation* allocation = device_.memory.allocate(
      variable.bytes, variable.is_managed ? Origin::managed_variable : Origin::variable);
  if (allocation == nullptr) throw Unsupported("device variables that exceed its memory");
  if (variable.space == Space::constant) allocation->space = Space::constant;
  allocation->label = label_of(variable);
  allocations_[&variable] = allocation;
}

void Program::initialise_variables() {
  for (const auto& [variable, allocation] : allocations_) {
    // Large arrays are rarely initialised, and untouched pages cost nothing.
    const auto is_set = [](std::uint8_t byte) { return byte != 0; };
    if (std::any_of(allocation->data, allocation->data + allocation->bytes, is_set)) {
      std::memset(allocation->data, 0, allocation->bytes);
    }
    std::ranges::copy(variable->initial.bytes, allocation->data);
    for (const ptx::Relocation& relocation : variable->initial.relocations) {
      const std::uint64_t address = address_of(relocation.symbol).value_or(0) + relocation.addend;
      const std::uint64_t value = address >> (8 * relocation.first_byte);
      std::memcpy(allocation->data + relocation.offset, &value, relocation.bytes);
    }
  }
}

ArrayLabel Program::label_of(const ptx::Variable& variable) const {
  const std::vector<Array> arrays = arrays_in(variable.name);
  return arrays.empty() ? ArrayLabel{variable_name(variable.name), "", 0} : arrays.front().label;
}

std::vector<Array> Program::arrays_in(std::string_view symbol) const {
  std::vector<Array> arrays;
  const auto found = source_variables_.find(symbol);
  if (found == source_variables_.end()) return arrays;
  for (const ptx::SourceVariable& variable : found->second) {
    arrays.push_back({variable.offset,
                      variable.bytes,
                      {variable.name, plural_of_type(variable.element_type), variable.element_bytes,
                       variable.sides}});
  }
  return arrays;
}

bool Program::nan_means_unset(std::uint32_t location) {
  return module_.is_debug && !mentions_nan_ && is_students_file_[module_.locations[location].file];
}

Site Program::site_of(std::uint32_t location) {
  for (std::uint32_t at = location; at != 0; at = module_.locations[at].inlined_at) {
    const ptx::Location& place = module_.locations[at];
    if (is_students_file_[place.file]) {
      return device_.sites.number(module_.files[place.file], place.line);
    }
  }
  return no_site;
}

std::optional<std::uint64_t> Program::address_of(std::string_view name) const {
  if (const auto function = function_numbers_.find(name); function != function_numbers_.end()) {
    return addresses::functions_start + 2 * function->second;  // Member pointers use the low bit.
  }
  const auto variable = variables_.find(name);
  if (variable == variables_.end()) return std::nullopt;
  if (variable->second->space == Space::shared) return address_of_shared(*variable->second);
  const auto allocation = allocations_.find(variable->second);
  if (allocation == allocations_.end()) return std::nullopt;
  return allocation->second->address;
}

std::uint64_t Program::address_of_shared(const ptx::Variable& variable) const {
  return addresses::shared_address(shared_numbers_.at(&variable));
}

const ptx::Function* Program::function_named(std::string_view name) const {
  const auto found = function_numbers_.find(name);
  return found == function_numbers_.end() ? nullptr : &module_.functions[found->second];
}

Allocation* Program::variable(std::string_view name) const {
  const auto variable = find_symbol(variables_, name);
  if (variable == variables_.end()) return nullptr;
  const auto allocation = allocations_.find(variable->second);
  return allocation == allocations_.end() ? nullptr : allocation->second;
}

const Function* Program::function_at(std::uint64_t address) {
  const std::uint64_t number = (address - addresses::functions_start) / 2;
  if (number >= decoded_.size()) return nullptr;
  const ptx::Function& source = module_.functions[number];
  if (!source.is_defined || source.is_kernel) return nullptr;
  if (!decoded_[number]) decoded_[number] = FunctionBuilder(*this, source, nullptr).build();
  return decoded_[number].get();
}

const Kernel* Program::kernel(std::string_view name) {
  const auto found = find_symbol(function_numbers_, name);
  if (found == function_numbers_.end()) return nullptr;
  const std::size_t number = found->second;
  if (const auto known = kernels_.find(number); known != kernels_.end()) return &known->second;
  const ptx::Function& source = module_.functions[number];
  if (!source.is_kernel || !source.is_defined) return nullptr;

  Kernel kernel;
  kernel.program = this;
  kernel.name = source_name(source.name);
  kernel.max_threads = source.max_threads;
  const ptx::Location& location = module_.locations[source.location];
  kernel.where = {module_.files[location.file], location.line};
  kernel.in_library = source.location != 0 && !is_students_file_[location.file];
  lay_out_parameters(source, kernel);
  lay_out_shared_memory(source, kernel);
  decoded_[number] = FunctionBuilder(*this, source, &kernel).build();
  kernel.function = decoded_[number].get();
  return &kernels_.emplace(number, std::move(kernel)).first->second;
}

void Program::lay_out_parameters(const ptx::Function& source, Kernel& kernel) {
  std::uint64_t end = 0;
  for (const ptx::Variable& parameter : source.parameters) {
    kernel.parameters.push_back({round_up(end, parameter.alignment), parameter.bytes, {}});
    end = kernel.parameters.back().offset + parameter.bytes;
  }
  kernel.parameter_memory = device_.memory.allocate(end, Origin::variable);
  if (kernel.parameter_memory == nullptr)
    throw Unsupported("a launch when its memory is all taken");
  kernel.parameter_memory->space = Space::param;
}

/// A kernel has room for the shared variables that it, or anything it can call, names.
void Program::lay_out_shared_memory(const ptx::Function& source, Kernel& kernel) const {
  std::set<std::string_view> seen{source.name};
  std::vector<std::string_view> waiting{source.name};
  std::map<std::uint32_t, const ptx::Variable*> reached;
  const auto visit = [&](std::string_view name) {
    const bool is_register = name.starts_with('%') && name != reserved_shared_name;
    if (!name.empty() && !is_register && seen.insert(name).second) waiting.push_back(name);
  };
  const auto reach = [&](const ptx::Variable& variable) {
    if (variable.space == Space::shared) reached[shared_numbers_.at(&variable)] = &variable;
    for (const ptx::Relocation& relocation : variable.initial.relocations) visit(relocation.symbol);
  };
  while (!waiting.empty()) {
    const std::string_view name = waiting.back();
    waiting.pop_back();
    if (const auto variable = variables_.find(name); variable != variables_.end())
      reach(*variable->second);
    const ptx::Function* function = function_named(name);
    if (function == nullptr) continue;
    std::ranges::for_each(function->variables, reach);
    for (const ptx::Statement& statement : function->statements) {
      kernel.uses_atomics |= statement.opcode == "atom" || statement.opcode == "red";
      kernel.uses_flags |=
          statement.opcode == "membar" || std::ranges::count(statement.modifiers, "exch") != 0;
      for (const ptx::Operand& operand : statement.operands) {
        kernel.uses_grid_group |= operand.name == "%envreg1";
        visit(operand.name);
      }
    }
  }

  kernel.shared_arrays.resize(shared_variables_.size());
  for (const auto& [number, variable] : reached) {
    Array& array = kernel.shared_arrays[number];
    array.label = label_of(*variable);
    if (number == dynamic_shared_array || variable->name == reserved_shared_name) continue;
    array.offset = round_up(kernel.static_shared_bytes, variable->alignment);
    array.bytes = variable->bytes;
    kernel.static_shared_bytes = array.offset + array.bytes;
  }
  kernel.dynamic_shared_offset = round_up(kernel.static_shared_bytes, dynamic_shared_alignment);
  if (!seen.contains(reserved_shared_name)) return;
  const ptx::Variable* reserved = variables_.at(reserved_shared_name);
  kernel.reserved_shared = {kernel.dynamic_shared_offset, reserved->bytes, {}};
  kernel.shared_arrays[shared_numbers_.at(reserved)] = kernel.reserved_shared;
  kernel.dynamic_shared_offset += reserved->bytes;
}

}  // namespace sim
