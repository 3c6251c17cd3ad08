#include "engine/pages.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <new>
#include <utility>

namespace sim {
namespace {

constexpr std::size_t smallest_mapping = 1U << 20;
constexpr int read_write = PROT_READ | PROT_WRITE;

}  // namespace

Pages::Pages(std::size_t bytes) {
  if (bytes < smallest_mapping) {
    data_ = std::calloc(bytes + 4, 1);  // An atomic may take the whole word of the last byte.
    if (data_ == nullptr) throw std::bad_alloc();
    return;
  }
  void* data = mmap(nullptr, bytes, read_write, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (data == MAP_FAILED) throw std::bad_alloc();
  data_ = data;
  mapped_bytes_ = bytes;
}

Pages::Pages(std::size_t bytes, Host& host, std::uint64_t host_address) {
  const int file = memfd_create("workbook-host-visible", MFD_CLOEXEC | MFD_ALLOW_SEALING);
  if (file < 0) throw std::bad_alloc();
  // Sealed, or the host could cut the file short under the device's view.
  const bool is_sized = ftruncate(file, static_cast<off_t>(bytes)) == 0 &&
                        fcntl(file, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL) == 0;
  void* data = is_sized ? mmap(nullptr, bytes, read_write, MAP_SHARED, file, 0) : MAP_FAILED;
  const bool is_shared = data != MAP_FAILED && host.map(file, host_address, bytes);
  close(file);
  if (!is_shared) {
    if (data != MAP_FAILED) munmap(data, bytes);
    throw std::bad_alloc();
  }
  data_ = data;
  mapped_bytes_ = bytes;
}

Pages::Pages(Pages&& other) noexcept { *this = std::move(other); }

Pages& Pages::operator=(Pages&& other) noexcept {
  std::swap(data_, other.data_);
  std::swap(mapped_bytes_, other.mapped_bytes_);
  std::swap(original_file_, other.original_file_);
  std::swap(original_, other.original_);
  return *this;
}

Pages::~Pages() {
  drop_original();
  if (mapped_bytes_ != 0) {
    munmap(data_, mapped_bytes_);
  } else {
    std::free(data_);
  }
}

void Pages::expect_dense_use() const {
  if (mapped_bytes_ != 0) madvise(data_, mapped_bytes_, MADV_HUGEPAGE);
}

void Pages::expect_sparse_use() const {
  if (mapped_bytes_ != 0) madvise(data_, mapped_bytes_, MADV_NOHUGEPAGE);
}

void Pages::discard() const {
  if (mapped_bytes_ != 0) madvise(data_, mapped_bytes_, MADV_DONTNEED);
}

void Pages::drop_original() {
  if (original_file_ < 0) return;
  munmap(original_.data(), original_.size());
  close(std::exchange(original_file_, -1));
  original_ = {};
}

bool Pages::copy_sharing(std::size_t to, std::size_t from, std::size_t bytes) {
  if (bytes < smallest_mapping || with_page_rest(to) != to || with_page_rest(bytes) != bytes)
    return false;
  if (original_.size() != bytes || std::memcmp(original_.data(), as() + from, bytes) != 0) {
    drop_original();
    original_file_ = memfd_create("workbook-repeated", MFD_CLOEXEC);
    if (write(original_file_, as() + from, bytes) != static_cast<ssize_t>(bytes))
      throw std::bad_alloc();
    void* view = mmap(nullptr, bytes, PROT_READ, MAP_SHARED, original_file_, 0);
    if (view == MAP_FAILED) throw std::bad_alloc();
    original_ = {static_cast<std::uint8_t*>(view), bytes};
  }
  if (mmap(as() + to, bytes, read_write, MAP_PRIVATE | MAP_FIXED | MAP_NORESERVE, original_file_,
           0) == MAP_FAILED)
    throw std::bad_alloc();
  return true;
}

std::uint64_t with_page_rest(std::uint64_t bytes) { return round_up(bytes, sysconf(_SC_PAGESIZE)); }

void fill_with_poison(std::uint8_t* data, std::size_t bytes) {
  std::size_t at = 0;
  for (; at + sizeof poison_word <= bytes; at += sizeof poison_word) {
    std::memcpy(data + at, &poison_word, sizeof poison_word);
  }
  if (at < bytes) std::memcpy(data + at, &poison_word, bytes - at);
}

}  // namespace sim
