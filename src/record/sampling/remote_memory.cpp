#include "record/sampling/remote_memory.h"

#include <sys/uio.h>

#include <bit>
#include <cerrno>

namespace gpuwhy::record {
namespace {

// It divides a page, so a block is either all there or not at all.
constexpr uint64_t kBlockBytes = 2048;

}  // namespace

std::string_view RemoteMemory::view(uint64_t address, size_t size) {
  const uint64_t offset = address % kBlockBytes;
  if (offset + size > kBlockBytes) return fetch(address, size);
  const auto [block, is_new] = blocks_.try_emplace(address - offset);
  if (is_new) block->second = fetch(address - offset, kBlockBytes);
  return block->second.empty() ? block->second : block->second.substr(offset, size);
}

std::string_view RemoteMemory::fetch(uint64_t address, size_t size) {
  const iovec local{.iov_base = arena_.allocate(size), .iov_len = size};
  const iovec remote{.iov_base = std::bit_cast<void*>(address), .iov_len = size};
  const ssize_t got = process_vm_readv(pid_, &local, 1, &remote, 1, 0);
  if (got == static_cast<ssize_t>(size)) return {static_cast<const char*>(local.iov_base), size};
  error_ = got < 0 ? errno : EFAULT;
  return {};
}

}  // namespace gpuwhy::record
