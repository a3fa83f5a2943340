#include "submission/library.hpp"

#include <fmt/format.h>
#include <gelf.h>

#include <array>
#include <memory>

#include "submission/sha256.hpp"
#include "submission/sources.hpp"
#include "submission/windows_library.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "support/units.hpp"

// The linker's name for this program's own ELF header.
extern "C" const Elf64_Ehdr __ehdr_start;  // NOLINT(bugprone-reserved-identifier)

namespace pb {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largest_library = std::size_t{1} << 30;

LoadProblem not_elf(std::string_view bytes) {
  if (bytes.empty()) return {"the file is empty", "build or copy it again"};
  if (bytes.starts_with("\xcf\xfa\xed\xfe") || bytes.starts_with("\xca\xfe\xba\xbe")) {
    return {"this is a macOS library", std::string("on Linux, ") + how_to_build};
  }
  if (bytes.starts_with("!<arch>")) return {"this is a static library", how_to_build};
  if (bytes.starts_with("PK") || bytes.starts_with("\x1f\x8b") || bytes.starts_with("Rar!") ||
      bytes.starts_with("7z\xbc")) {
    return {"this is an archive, but not one that the bench opens",
            "send a zip or tar archive, with the matching file extension"};
  }
  if (bytes.starts_with("version https://git-lfs")) {
    return {"this is a Git LFS pointer, not the library itself", "run: git lfs pull"};
  }
  return {"this is not a shared library (it has no ELF header)", how_to_build};
}

LoadProblem truncated(std::size_t size) {
  return {fmt::format("the file is truncated: it ends after {} bytes", format_count(size)),
          "build or copy it again, as a binary file"};
}

std::string architecture(unsigned machine, unsigned char elf_class) {
  const char* bits = elf_class == ELFCLASS32 ? "32-bit" : "64-bit";
  constexpr std::array<std::pair<unsigned, const char*>, 6> names{{{EM_X86_64, "x86-64"},
                                                                   {EM_386, "x86"},
                                                                   {EM_AARCH64, "AArch64"},
                                                                   {EM_ARM, "Arm"},
                                                                   {EM_RISCV, "RISC-V"},
                                                                   {EM_PPC64, "PowerPC"}}};
  for (const auto& [number, name] : names) {
    if (number == machine) return fmt::format("{} {}", bits, name);
  }
  return fmt::format("{} machine type {}", bits, machine);
}

bool fits(std::uint64_t offset, std::uint64_t length, std::size_t size) {
  return offset <= size && length <= size - offset;
}

std::optional<LoadProblem> check_header(const GElf_Ehdr& header, std::size_t size) {
  const Elf64_Ehdr& ours = __ehdr_start;
  if (header.e_machine != ours.e_machine || header.e_ident[EI_CLASS] != ours.e_ident[EI_CLASS]) {
    const std::string wanted = architecture(ours.e_machine, ours.e_ident[EI_CLASS]);
    return LoadProblem{fmt::format("it was built for another architecture, {}",
                                   architecture(header.e_machine, header.e_ident[EI_CLASS])),
                       "build it for " + wanted};
  }
  if (header.e_type != ET_DYN && header.e_type != ET_EXEC)
    return LoadProblem{"this is an object file, not a shared library", how_to_build};
  if (!fits(header.e_phoff, std::uint64_t{header.e_phnum} * header.e_phentsize, size) ||
      !fits(header.e_shoff, std::uint64_t{header.e_shnum} * header.e_shentsize, size)) {
    return truncated(size);
  }
  return std::nullopt;
}

// The loader would map a short file all the same, and die of SIGBUS on touching it.
void read_segments(Elf* elf, const GElf_Ehdr& header, std::size_t size, Library& library) {
  std::uint64_t code_bytes = 0;
  for (int i = 0; i < header.e_phnum; ++i) {
    GElf_Phdr segment;
    if (gelf_getphdr(elf, i, &segment) == nullptr || segment.p_type != PT_LOAD) continue;
    if (!fits(segment.p_offset, segment.p_filesz, size)) {
      library.problem = truncated(size);
      return;
    }
    code_bytes += segment.p_filesz;
    library.mapped_bytes += segment.p_memsz;
  }
  library.code_bytes = code_bytes;
}

std::string_view string_at(Elf* elf, const GElf_Shdr& section, std::size_t offset) {
  const char* text = elf_strptr(elf, section.sh_link, offset);
  return text != nullptr ? text : "";
}

void read_symbols(Elf* elf, const GElf_Shdr& section, Elf_Data* data, Library& library) {
  const bool dynamic = section.sh_type == SHT_DYNSYM;
  library.symbols_known |= dynamic;
  GElf_Sym symbol;
  for (int i = 1; gelf_getsym(data, i, &symbol) != nullptr; ++i) {
    const std::string_view name = string_at(elf, section, symbol.st_name);
    const unsigned type = GELF_ST_TYPE(symbol.st_info);
    if (symbol.st_shndx == SHN_UNDEF) {
      library.needs_asan |= name == "__asan_init";
      for (const char* prefix : {"__asan_", "__ubsan_", "__tsan_", "__msan_"}) {
        library.sanitized |= name.starts_with(prefix) && GELF_ST_BIND(symbol.st_info) != STB_WEAK;
      }
    } else if (type == STT_FUNC || type == STT_GNU_IFUNC || type == STT_NOTYPE) {
      (dynamic ? library.exported : library.internal).emplace(name);
    }
  }
}

void read_dynamic(Elf* elf, const GElf_Shdr& section, Elf_Data* data, Library& library) {
  GElf_Dyn tag;
  for (int i = 0; gelf_getdyn(data, i, &tag) != nullptr; ++i) {
    if (tag.d_tag == DT_NEEDED)
      library.needed.emplace_back(string_at(elf, section, tag.d_un.d_val));
    if (tag.d_tag == DT_RUNPATH || tag.d_tag == DT_RPATH) {
      for (const auto folder : split(string_at(elf, section, tag.d_un.d_val), ':')) {
        library.search_path.emplace_back(folder);
      }
    }
    library.is_program |= tag.d_tag == DT_FLAGS_1 && (tag.d_un.d_val & DF_1_PIE) != 0;
  }
}

void read_elf(std::string& bytes, Library& library) {
  elf_version(EV_CURRENT);
  const std::unique_ptr<Elf, decltype(&elf_end)> elf(elf_memory(bytes.data(), bytes.size()),
                                                     elf_end);
  GElf_Ehdr header;
  if (bytes.size() < sizeof header) {
    library.problem = truncated(bytes.size());
    return;
  }
  if (!elf || gelf_getehdr(elf.get(), &header) == nullptr) {
    library.problem = {"its ELF header is damaged", "build or copy it again, as a binary file"};
    return;
  }
  library.problem = check_header(header, bytes.size());
  if (!library.problem) read_segments(elf.get(), header, bytes.size(), library);
  if (library.problem) return;
  library.is_program = header.e_type == ET_EXEC;

  for (Elf_Scn* each = nullptr; (each = elf_nextscn(elf.get(), each)) != nullptr;) {
    GElf_Shdr section;
    if (gelf_getshdr(each, &section) == nullptr) continue;
    if (section.sh_type == SHT_DYNSYM || section.sh_type == SHT_SYMTAB) {
      read_symbols(elf.get(), section, elf_getdata(each, nullptr), library);
    } else if (section.sh_type == SHT_DYNAMIC) {
      read_dynamic(elf.get(), section, elf_getdata(each, nullptr), library);
    }
  }
}

}  // namespace

Library inspect(const fs::path& path) {
  Library library;
  std::error_code error;
  if (fs::is_directory(path, error)) {
    std::vector<std::string> names;
    for (const fs::path& file : project_files(path)) names.push_back(file);
    library.problem = {
        "this folder holds no source file and no library" +
            (names.empty() ? "" : ", but only " + shortened(joined(names, ", "), 100)),
        "send the source files, alone or in a zip or tar archive"};
    return library;
  }
  if (!fs::is_regular_file(path, error)) {
    library.problem = {
        fs::exists(path, error) ? "this is not a regular file" : "this is a broken symbolic link",
        how_to_build};
    return library;
  }
  try {
    std::string bytes = read_file(fs::absolute(path), largest_library);
    library.sha256 = sha256(bytes);
    if (bytes.starts_with(ELFMAG)) {
      read_elf(bytes, library);
    } else if (bytes.starts_with("MZ")) {
      read_windows_library(bytes, library);
    } else {
      library.problem = not_elf(bytes);
    }
  } catch (const UsageError& unreadable) {
    library.problem = {unreadable.what(), "give a readable library of at most 1 GiB"};
  }
  return library;
}

}  // namespace pb
