/// @file
/// Loads an answer into this process.
#pragma once

#include <dlfcn.h>

#include <cstdint>
#include <cstdio>

namespace harness {

using Entry = void (*)(const std::uint64_t* arguments);

/// Null if the module cannot be loaded, having said why.
inline Entry load_answer(const char* module_path) {
  // What was printed before a crash is often the best clue.
  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  void* module = dlopen(module_path, RTLD_NOW);
  void* entry = module != nullptr ? dlsym(module, "workbook_entry") : nullptr;
  if (entry == nullptr) std::fprintf(stderr, "%s\n", dlerror());
  return reinterpret_cast<Entry>(entry);
}

}  // namespace harness
