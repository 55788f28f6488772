#include "sengoku/formats/provenance.hpp"

#include <fmt/format.h>

#include <cstdint>

#include "sengoku/formats/chart.hpp"

namespace sengoku {
namespace {

std::string without_layout(std::string text) {
  if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
  std::erase_if(text, [](char byte) { return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n'; });
  return text;
}

}  // namespace

std::string chart_hash(const Chart& chart) {
  Chart bare = chart;
  bare.source.reset();
  std::uint64_t hash = 0xCBF29CE484222325;  // FNV-1a. Charts store the result, so it cannot change.
  for (const char byte : chart_json(bare)) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
  return fmt::format("{:016x}", hash);
}

bool is_plain_chart(const Chart& chart, const Source& file) {
  return without_layout(file.text) == without_layout(chart_json(chart));
}

bool is_unedited_import(const Chart& chart, const Source& file) {
  return chart.source && chart.source->written == chart_hash(chart) && is_plain_chart(chart, file);
}

}  // namespace sengoku
