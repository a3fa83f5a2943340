// The offsets are those of Microsoft's "PE Format".

#include "submission/windows_library.hpp"

#include <cstring>

namespace pb {
namespace {

// Thrown on a read outside the file.
struct OutOfBounds {};

constexpr const char* how_to_build_dll =
    "build it with x86_64-w64-mingw32-gcc -shared -static, or cl /LD at an x64 prompt";

class Image {
 public:
  explicit Image(std::string_view bytes) : bytes_(bytes) {}

  void read(Library& library) {
    constexpr std::uint16_t x86_64 = 0x8664;
    constexpr std::uint16_t dll_flag = 0x2000;
    const std::size_t signature = at<std::uint32_t>(0x3c);
    const std::size_t header = signature + 4;
    const std::size_t optional = header + 20;
    if (at<std::uint32_t>(signature) != 0x4550) {
      library.problem = {"this is a DOS program or a damaged DLL", how_to_build_dll};
    } else if (const auto machine = at<std::uint16_t>(header); machine != x86_64) {
      library.problem = {machine == 0x14c ? "this is a 32-bit DLL, and the bench takes 64-bit ones"
                                          : "this DLL is not for x86-64",
                         how_to_build_dll};
    } else if ((at<std::uint16_t>(header + 18) & dll_flag) == 0) {
      library.problem = {"this is a Windows program, not a DLL", how_to_build_dll};
    } else {
      read_sections(optional + at<std::uint16_t>(header + 16), at<std::uint16_t>(header + 2),
                    library);
      library.mapped_bytes = at<std::uint32_t>(optional + 56);
      read_exports(at<std::uint32_t>(optional + 112), library);
      read_imports(at<std::uint32_t>(optional + 120), library);
    }
  }

 private:
  // No real entry has more, and a forged count must not hold the judge up.
  static constexpr std::size_t most_names = 1 << 16;

  struct Section {
    std::size_t address;
    std::size_t size;
    std::size_t offset;
  };

  template <typename T>
  [[nodiscard]] T at(std::size_t offset) const {
    if (offset > bytes_.size() || sizeof(T) > bytes_.size() - offset) throw OutOfBounds{};
    T value;
    std::memcpy(&value, bytes_.data() + offset, sizeof value);
    return value;
  }

  [[nodiscard]] std::size_t offset_of(std::size_t address) const {
    for (const Section& section : sections_) {
      if (address - section.address < section.size)
        return address - section.address + section.offset;
    }
    throw OutOfBounds{};
  }

  // The string that the word at this address points to.
  [[nodiscard]] std::string name_via(std::size_t address) const {
    constexpr std::size_t longest = 500;
    const std::string_view text =
        bytes_.substr(offset_of(at<std::uint32_t>(offset_of(address))), longest);
    return std::string(text.substr(0, text.find('\0')));
  }

  void read_sections(std::size_t table, std::size_t count, Library& library) {
    constexpr std::uint32_t discardable = 0x02000000;
    constexpr std::size_t most_sections = 96;
    if (count > most_sections) throw OutOfBounds{};
    std::uint64_t code_bytes = 0;
    for (std::size_t row = table; row < table + 40 * count; row += 40) {
      const Section section{at<std::uint32_t>(row + 12), at<std::uint32_t>(row + 16),
                            at<std::uint32_t>(row + 20)};
      if (section.offset + section.size > bytes_.size()) throw OutOfBounds{};
      if ((at<std::uint32_t>(row + 36) & discardable) == 0) code_bytes += section.size;
      sections_.push_back(section);
    }
    library.code_bytes = code_bytes;
  }

  void read_exports(std::size_t directory, Library& library) const {
    library.symbols_known = true;
    if (directory == 0) return;
    const std::size_t count = at<std::uint32_t>(offset_of(directory + 24));
    const std::size_t names = at<std::uint32_t>(offset_of(directory + 32));
    for (std::size_t i = 0; i < std::min(count, most_names); ++i) {
      library.exported.insert(name_via(names + 4 * i));
    }
  }

  void read_imports(std::size_t directory, Library& library) const {
    constexpr std::size_t most_imports = 256;
    for (std::size_t name = directory + 12;
         directory != 0 && library.needed.size() < most_imports &&
         at<std::uint32_t>(offset_of(name)) != 0;
         name += 20) {
      library.needed.push_back(name_via(name));
    }
  }

  std::string_view bytes_;
  std::vector<Section> sections_;
};

}  // namespace

void read_windows_library(std::string_view bytes, Library& library) {
  library.for_windows = true;
  try {
    Image(bytes).read(library);
  } catch (const OutOfBounds&) {
    library.problem = {"this DLL is truncated or damaged",
                       "build or copy it again, as a binary file"};
  }
}

}  // namespace pb
