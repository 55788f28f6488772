// The memory of one Lua state.
#pragma once

#include <array>
#include <cstddef>
#include <unordered_set>

namespace sengoku {

/// Reuses small blocks by size, and frees everything at once when it goes.
class Arena {
public:
  Arena() = default;
  Arena(const Arena&) = delete;
  ~Arena();

  /// As Lua's allocator: a size of 0 frees, and null is a failure.
  void* resize(void* block, std::size_t old_size, std::size_t size) noexcept;

  std::size_t held() const { return held_; }

private:
  static constexpr std::size_t step = 16;
  static constexpr std::size_t largest_small = 512;

  void* take(std::size_t size) noexcept;
  void* take_first(std::size_t size) noexcept;
  void* take_large(std::size_t size) noexcept;
  void give(void* block, std::size_t size) noexcept;

  std::array<void*, largest_small / step + 1> spare_{};  ///< Each block starts with the next one's address.
  std::byte* unused_ = nullptr;
  std::size_t room_ = 0;
  std::unordered_set<void*> large_;
  std::size_t held_ = 0;
};

}  // namespace sengoku
