#include "compile/module_cache.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdlib>
#include <set>
#include <tuple>

#include "support/files.hpp"
#include "support/text.hpp"

namespace compile {
namespace {

constexpr std::size_t entries_per_exercise = 8;

enum CacheField : std::uint8_t {
  key_field,
  headers_field,
  stamps_field,
  library_field,
  ptx_field,
  resources_field,
  unset_uses_field,
  lambdas_field
};

/// Changes whenever the file does: unlike the time of modification, that of change cannot be set.
std::string stamp_of(const std::string& file) {
  struct stat status{};
  if (stat(file.c_str(), &status) != 0) return "missing\n";
  return fmt::format("{} {} {} {}.{}\n", status.st_ino, status.st_size, status.st_mtim.tv_sec,
                     status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

/// Some file systems count in steps of up to two seconds, and would hide a second change.
bool may_have_changed_since(const std::string& file, const std::timespec& time) {
  struct stat status{};
  if (stat(file.c_str(), &status) != 0) return true;
  const std::timespec& changed = status.st_ctim;
  if (changed.tv_nsec == 0) return changed.tv_sec + 2 >= time.tv_sec;
  return std::tie(changed.tv_sec, changed.tv_nsec) >= std::tie(time.tv_sec, time.tv_nsec);
}

std::string stamps_of(const std::vector<std::string>& files) {
  std::string stamps;
  for (const std::string& file : files) stamps += stamp_of(file);
  return stamps;
}

/// The files that Make rules name, which the preprocessor writes with these escapes.
std::set<std::string> prerequisites(std::string_view rules) {
  std::set<std::string> files;
  std::string word;
  for (std::size_t at = 0; at < rules.size(); ++at) {
    const std::string_view pair = rules.substr(at, 2);
    if (pair == "\\ " || pair == "\\#" || pair == "$$") {
      word += rules[++at];
    } else if (pair[0] != ' ' && pair[0] != '\n' && pair != "\\\n") {
      word += pair[0];
    } else {
      if (!word.empty() && !word.ends_with(':')) files.insert(word);
      word.clear();
    }
  }
  return files;
}

std::string packed(const std::vector<std::string>& fields) {
  std::string bytes;
  for (const std::string& field : fields) bytes += fmt::format("{}\n{}", field.size(), field);
  return bytes;
}

/// Stops at the first field that is cut short.
std::vector<std::string> unpacked(std::string_view bytes) {
  std::vector<std::string> fields;
  for (std::size_t end = bytes.find('\n'); end != std::string_view::npos; end = bytes.find('\n')) {
    const std::size_t size = std::strtoull(std::string(bytes.substr(0, end)).c_str(), nullptr, 10);
    if (size > bytes.size() - end - 1) break;
    fields.emplace_back(bytes.substr(end + 1, size));
    bytes.remove_prefix(end + 1 + size);
  }
  return fields;
}

std::string toolchain_key(const support::Toolchain& tools) {
  std::string key = stamps_of({tools.nvcc, tools.real_nvcc, tools.host_compiler, tools.sim_library,
                               tools.gpu_library, tools.sim_worker}) +
                    stamps_of(tools.real_host_programs);
  for (const auto* flags :
       {&tools.nvcc_flags, &tools.lambda_flags, &tools.lean_flags, &tools.sim_object_flags,
        &tools.sim_ptx_flags, &tools.gpu_object_flags}) {
    key += fmt::format("{}\n", fmt::join(*flags, " "));
  }
  for (const char* variable : {"CPATH", "CPLUS_INCLUDE_PATH"}) {
    if (const char* value = std::getenv(variable)) key += fmt::format("{}={}\n", variable, value);
  }
  return key;
}

void drop_oldest_entries(const fs::path& folder) {
  std::vector<std::pair<fs::file_time_type, fs::path>> entries;
  for (const auto& entry : fs::directory_iterator(folder)) {
    entries.emplace_back(entry.last_write_time(), entry.path());
  }
  std::sort(entries.rbegin(), entries.rend());
  for (std::size_t index = entries_per_exercise; index < entries.size(); ++index) {
    fs::remove(entries[index].second);
  }
}

}  // namespace

ModuleCache::ModuleCache(const harness::Manifest& manifest, const Job& job)
    : source_(job.file), source_stamp_(stamp_of(job.file)) {
  const support::Exercise& exercise = manifest.exercise;
  if (job.warnings != Warnings::ignored || job.sandbox != nullptr || exercise.grader.empty())
    return;
  clock_gettime(CLOCK_REALTIME_COARSE, &start_);  // The clock that stamps files.
  const std::string what = fmt::format("{}\n{} {} {}\n", job.file, job.gpu_architecture,
                                       job.sim_architecture, job.for_debugger);
  key_ = what + toolchain_key(manifest.toolchain) + support::read_needed_file(job.file);
  entry_ = manifest.outputs("modules") / fmt::format("{:016x}", std::hash<std::string>()(what));
}

bool ModuleCache::restore(Module& module) const {
  const std::vector<std::string> fields = unpacked(support::read_file(entry_).value_or(""));
  if (fields.size() != lambdas_field + 1) return false;
  module.has_lambdas = !fields[lambdas_field].empty();
  if (fields[key_field] != key_ ||
      fields[stamps_field] != stamps_of(unpacked(fields[headers_field]))) {
    return false;
  }
  support::write_file(module.library, fields[library_field]);
  if (!module.debug_ptx.empty()) {
    support::write_file(module.debug_ptx, fields[ptx_field]);
    support::write_file(module.resources, fields[resources_field]);
  }
  module.unset_uses = fields[unset_uses_field];
  return true;
}

void ModuleCache::keep(const Module& module, const support::TempFolder& scratch) const {
  const auto rules = support::read_file(scratch.path(includes_name));
  if (entry_.empty() || !rules || stamp_of(source_) != source_stamp_) return;
  try {
    std::vector<std::string> headers;
    for (const std::string& name : prerequisites(*rules)) {
      const std::string header = fs::weakly_canonical(scratch.path(name));
      const bool is_ours = header.starts_with(fs::canonical(scratch.path()).string());
      if (is_ours || name == source_) continue;
      if (may_have_changed_since(header, start_)) return;
      // By the name that was included, so that a link that now leads elsewhere is noticed.
      headers.push_back(name.starts_with(scratch.path().string()) ? header : name);
    }
    fs::create_directories(entry_.parent_path());
    support::replace_file(entry_, packed({key_, packed(headers), stamps_of(headers),
                                          support::read_needed_file(module.library),
                                          support::read_file(module.debug_ptx).value_or(""),
                                          support::read_file(module.resources).value_or(""),
                                          module.unset_uses, module.has_lambdas ? "yes" : ""}));
    drop_oldest_entries(entry_.parent_path());
  } catch (const std::runtime_error&) {
    return;  // A read-only build, a full disk, or another grader tidying up.
  }
}

}  // namespace compile
