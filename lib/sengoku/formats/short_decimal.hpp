// The commonest number in a log, read eight digits at a time and with no loop to mispredict.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>

namespace sengoku {

/// The value of a JSON number such as 812.403125, with 1 to 7 digits before its point and 1 to 8 after;
/// nothing for any other text. Such digits and their power of ten are both exact as doubles, so the one
/// division rounds correctly. 16 bytes must be readable from the text's start.
inline std::optional<double> short_decimal(std::string_view text) {
  if (std::endian::native != std::endian::little || text.size() > 16) return std::nullopt;
  constexpr std::uint64_t each_byte = 0x0101010101010101;
  static constexpr std::array<std::uint32_t, 9> powers{1,       10,        100,        1'000,      10'000,
                                                       100'000, 1'000'000, 10'000'000, 100'000'000};
  const auto digits_at = [&](std::size_t place) {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, text.data() + place, sizeof bytes);
    return bytes ^ ('0' * each_byte);
  };
  const auto leading_digits = [](std::uint64_t bytes) -> std::size_t {
    const std::uint64_t above_nine = ((bytes + 0x76 * each_byte) | bytes) & (0x80 * each_byte);
    return std::countr_zero(above_nine) / 8;
  };
  const auto value_of = [](std::uint64_t bytes, std::size_t count) {
    bytes <<= 64 - 8 * count;
    bytes = (bytes * 10 + (bytes >> 8)) & 0x00FF00FF00FF00FF;
    bytes = (bytes * 100 + (bytes >> 16)) & 0x0000FFFF0000FFFF;
    return static_cast<std::int64_t>((bytes * 10'000 + (bytes >> 32)) & 0xFFFFFFFF);
  };

  const std::uint64_t whole = digits_at(0);
  const std::size_t before = leading_digits(whole);
  if (before == 0 || before == 8 || before >= text.size() || text[before] != '.' ||
      (before > 1 && text[0] == '0'))
    return std::nullopt;
  const std::uint64_t part = digits_at(before + 1);
  const std::size_t after = text.size() - before - 1;
  if (after == 0 || leading_digits(part) != after) return std::nullopt;
  return static_cast<double>(value_of(whole, before) * powers[after] + value_of(part, after)) / powers[after];
}

}  // namespace sengoku
