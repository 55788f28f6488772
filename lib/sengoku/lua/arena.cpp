#include "sengoku/lua/arena.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <cstring>
#include <new>

namespace sengoku {

Arena::~Arena() {
  for (void* block : large_) std::free(block);
}

void* Arena::resize(void* block, std::size_t old_size, std::size_t size) noexcept {
  if (large_.empty() && size > 0) [[unlikely]]
    return take_first(size);
  void* moved = size == 0 ? nullptr : take(size);
  if (block == nullptr || (size > 0 && moved == nullptr)) return moved;
  if (size > 0) std::memcpy(moved, block, std::min(old_size, size));
  give(block, old_size);
  return moved;
}

void* Arena::take(std::size_t size) noexcept {
  constexpr std::size_t slab = 32'768;
  if (size > largest_small) return take_large(size);
  const std::size_t steps = (size + step - 1) / step;
  if (void* block = spare_[steps]) {
    spare_[steps] = *static_cast<void**>(block);
    return block;
  }
  if (room_ < steps * step) {
    unused_ = static_cast<std::byte*>(take_large(slab));
    room_ = unused_ == nullptr ? 0 : slab;
    if (room_ == 0) return nullptr;
  }
  room_ -= steps * step;
  return unused_ + room_;
}

/// Lua seeds its hashes from the address of its first block. Moving that makes two runs differ if they rest
/// on the order of `pairs`, as they would on two machines.
void* Arena::take_first(std::size_t size) noexcept {
  static std::atomic<std::size_t> arenas = 0;
  const std::size_t shift = step * (arenas++ % 251);
  auto* block = static_cast<std::byte*>(take_large(size + shift));
  return block == nullptr ? nullptr : block + shift;
}

void* Arena::take_large(std::size_t size) noexcept {
  void* block = std::malloc(size);
  if (block == nullptr) return nullptr;
  try {
    large_.insert(block);
  } catch (const std::bad_alloc&) {
    std::free(block);
    return nullptr;
  }
  held_ += size;
  return block;
}

void Arena::give(void* block, std::size_t size) noexcept {
  if (size > largest_small) {
    held_ -= size;
    if (large_.erase(block) > 0) std::free(block);
  } else {
    void*& first = spare_[(size + step - 1) / step];
    *static_cast<void**>(block) = first;
    first = block;
  }
}

}  // namespace sengoku
