#include "intake/student_archive.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <new>

#include "intake/archive_reader.hpp"
#include "intake/shelf.hpp"
#include "process/forked.hpp"
#include "support/files.hpp"

namespace instructor::intake {
namespace {

constexpr rlim_t unpacking_seconds = 120;
constexpr rlim_t unpacking_memory = 512 * megabyte;

void lower_own_limit(decltype(RLIMIT_AS) resource, rlim_t value) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = std::min(limit.rlim_cur, value);
  setrlimit(resource, &limit);
}

void limit_unpacking() {
  rlim_t mapped_pages = 0;
  if (std::ifstream("/proc/self/statm") >> mapped_pages) {
    lower_own_limit(RLIMIT_AS, mapped_pages * sysconf(_SC_PAGESIZE) + unpacking_memory);
  }
  lower_own_limit(RLIMIT_CPU, unpacking_seconds);
  lower_own_limit(RLIMIT_CORE, 0);
  for (const int signal : {SIGXCPU, SIGSEGV, SIGBUS, SIGABRT}) std::signal(signal, SIG_DFL);
}

void fill_shelf(Shelf& shelf, const Item& archive, const NameDecoder& decode) {
  try {
    ArchiveReader reader(archive.file, decode, uncompressed_name(archive.path));
    std::optional<ArchiveEntry> entry = reader.next();
    if (!entry) throw BadArchive("is damaged or empty");
    for (; entry; entry = reader.next()) {
      shelf.take(reader, *entry, 0);
      if (shelf.is_refused()) break;
    }
  } catch (const BadArchive& bad) {
    shelf.refuse(bad.what());
  } catch (const std::bad_alloc&) {
    shelf.refuse("needs too much memory to unpack");
  }
}

}  // namespace

std::vector<Item> unpack_student_archive(const Item& archive, const fs::path& folder,
                                         const NameDecoder& decode) {
  std::error_code reported_by_the_reader;
  Shelf shelf(folder, fs::file_size(archive.file, reported_by_the_reader));
  process::Forked unpacker([&] {
    limit_unpacking();
    fill_shelf(shelf, archive, decode);
    return 0;
  });
  const process::Ending ending =
      unpacker.wait_until(process::Forked::Deadline::max()).value_or(process::Ending{});
  if (ending.signal != 0) {
    shelf.refuse(ending.signal == SIGXCPU
                     ? fmt::format("takes more than {} seconds to unpack", unpacking_seconds)
                     : fmt::format("ended the unpacker with signal {}", ending.signal));
  } else if (ending.status != 0) {
    throw support::Error(fmt::format("cannot unpack into {}. Check its permissions and free space.",
                                     support::shown_path(folder)));
  }
  return Shelf::items(folder);
}

}  // namespace instructor::intake
