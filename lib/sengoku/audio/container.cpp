#include "sengoku/audio/container.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <string>
#include <string_view>

namespace sengoku::audio {
namespace {

using std::endian;
using Offset = std::int64_t;

class Bytes {
public:
  explicit Bytes(std::istream& file) : file_(file) {}

  /// Padded with zeros outside the file.
  std::string text(Offset at, Offset count) const {
    std::string bytes(count, '\0');
    file_.clear();
    file_.seekg(at).read(bytes.data(), count);
    return bytes;
  }

  bool has(Offset at, std::string_view magic) const { return text(at, std::ssize(magic)) == magic; }

  /// A 64-bit size that no file could have is 0.
  Offset number(Offset at, int count, endian order, int bits_per_byte = 8) const {
    std::string bytes = text(at, count);
    if (order == endian::little) std::ranges::reverse(bytes);
    std::uint64_t value = 0;
    for (const unsigned char byte : bytes) value = (value << bits_per_byte) + byte;
    return value >> 48 == 0 ? static_cast<Offset>(value) : 0;
  }

  /// The first place from `at` on that `find` finds in a block, or else `end`.
  template <class Find>
  Offset search(Offset at, Offset end, Find find) const {
    constexpr Offset block = 4096;
    constexpr Offset overlap = 8;
    for (; at < end; at += block - overlap) {
      if (const std::size_t found = find(text(at, block)); found != std::string::npos)
        return std::min(at + static_cast<Offset>(found), end);
    }
    return end;
  }

private:
  std::istream& file_;
};

/// A format that is a row of chunks, each a name, a size and a body.
struct Chunked {
  std::string_view magic;
  endian order = endian::little;
  Offset first = 12;
  int name_bytes = 4;
  int size_bytes = 4;
  Offset alignment = 2;
  bool size_counts_header = false;
};

constexpr std::array<Chunked, 5> chunked_formats{{
    {.magic = "RIFF"},
    {.magic = "RIFX", .order = endian::big},
    {.magic = "FORM", .order = endian::big},
    {.magic = "caff", .order = endian::big, .first = 8, .size_bytes = 8, .alignment = 1},
    {.magic = "riff",
     .first = 40,
     .name_bytes = 16,
     .size_bytes = 8,
     .alignment = 8,
     .size_counts_header = true},
}};

/// A program that writes to a pipe cannot know the size, and claims about 2 or 4 GB.
Offset known_size(Offset size) {
  return size >> 24 == 0x7f || size >> 24 == 0xff || size == 1LL << 31 ? 0 : size;
}

Offset end_of_samples(const Bytes& bytes, const Chunked& format, ByteRange file) {
  const Offset header = format.name_bytes + format.size_bytes;
  const bool rf64 = bytes.has(file.from + 12, "ds64");
  Offset at = file.from + format.first;
  for (int chunks = 0; chunks < 10'000 && at < file.to; ++chunks) {
    const Offset size = bytes.number(at + format.name_bytes, format.size_bytes, format.order);
    const Offset body = std::max<Offset>(0, format.size_counts_header ? size - header : size);
    if (bytes.has(at, "data") || bytes.has(at, "SSND"))
      return at + header + (rf64 ? bytes.number(file.from + 28, 8, endian::little) : known_size(body));
    at += header + (body + format.alignment - 1) / format.alignment * format.alignment;
  }
  return 0;
}

/// Where the header of an uncompressed format says that its samples end; 0 if it does not say.
std::optional<Offset> end_of_samples(const Bytes& bytes, ByteRange file) {
  const std::string magic = bytes.text(file.from, 4);
  if (magic == ".snd" || magic == "dns.") {
    const endian order = magic == ".snd" ? endian::big : endian::little;
    return file.from + bytes.number(file.from + 4, 4, order) +
           known_size(bytes.number(file.from + 8, 4, order));
  }
  for (const Chunked& format : chunked_formats) {
    if (format.magic == (magic == "RF64" ? "RIFF" : magic)) return end_of_samples(bytes, format, file);
  }
  return std::nullopt;
}

/// Past any ID3v2 tags and their padding.
Offset after_tags(const Bytes& bytes, Offset size) {
  constexpr Offset header = 10;
  constexpr int has_footer = 0x10;
  Offset at = 0;
  while (bytes.has(at, "ID3")) {
    const Offset footer = (bytes.number(at + 5, 1, endian::big) & has_footer) != 0 ? header : 0;
    at = bytes.search(at + header + bytes.number(at + 6, 4, endian::big, 7) + footer, size,
                      [](const std::string& block) { return block.find_first_not_of('\0'); });
  }
  return at;
}

/// Before an ID3v1 tag and an APE tag.
Offset before_tags(const Bytes& bytes, ByteRange file) {
  constexpr Offset id3 = 128;
  constexpr Offset ape = 32;
  Offset end = file.to;
  if (bytes.has(end - id3, "TAG")) end -= id3;
  if (bytes.has(end - ape, "APETAGEX")) {
    end -= bytes.number(end - ape + 12, 4, endian::little);
    if (bytes.has(end - ape, "APETAGEX")) end -= ape;
  }
  return std::max(end, file.from);
}

/// Each stream of a chain starts with a page that says so, and must end with one.
Container ogg_chain(const Bytes& bytes, ByteRange file) {
  constexpr Offset header = 27;
  constexpr int first_page = 2;
  constexpr int last_page = 4;
  Container chain;
  int flags = last_page;
  for (Offset at = file.from; at < file.to;) {
    const std::string page = bytes.text(at, header + 255);
    if (!page.starts_with("OggS")) {
      at = bytes.search(at, file.to, [](const std::string& block) { return block.find("OggS"); });
      continue;
    }
    if (chain.streams.empty() || ((page[5] & first_page) != 0 && (flags & first_page) == 0)) {
      chain.cut = chain.cut || (flags & last_page) == 0;
      chain.streams.push_back({.from = at});
    }
    flags = static_cast<unsigned char>(page[5]);
    at += header;
    for (const unsigned char segment : page.substr(header, static_cast<unsigned char>(page[header - 1])))
      at += 1 + segment;
    chain.streams.back().to = at;
  }
  chain.cut = chain.cut || (flags & last_page) == 0 || chain.streams.back().to > file.to;
  return chain;
}

}  // namespace

Container inspect(std::istream& file, std::int64_t size) {
  const Bytes bytes(file);
  ByteRange audio{.from = after_tags(bytes, size), .to = size};
  if (const std::optional<Offset> end = end_of_samples(bytes, audio))
    return {.streams = {audio}, .cut = *end > size};
  if (bytes.has(audio.from, "OggS")) return ogg_chain(bytes, audio);
  audio.to = before_tags(bytes, audio);
  // A Xing header follows an MP3's first side information, and a LAME tag follows its 120 bytes.
  const std::string start = bytes.text(audio.from, 200);
  const std::size_t xing = std::min(start.find("Xing"), start.find("Info"));
  const bool counted = xing < 40;
  return {.streams = {audio}, .counts_frames = counted, .states_delay = counted && start[xing + 120] != '\0'};
}

}  // namespace sengoku::audio
