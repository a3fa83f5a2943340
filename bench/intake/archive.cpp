#include "intake/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <clocale>
#include <cstring>
#include <memory>

#include "submission/sources.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"
#include "support/text_file.hpp"

namespace pb {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t most_entry_bytes = std::uint64_t{256} << 20;
constexpr std::size_t most_entry_files = 10'000;
constexpr std::ptrdiff_t deepest_path = 40;
constexpr std::uint64_t most_class_bytes = std::uint64_t{16} << 30;
constexpr std::size_t most_class_files = 1'000'000;

constexpr std::array<std::string_view, 10> archive_endings{
    ".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tbz2", ".tar.xz", ".txz", ".tar.zst", ".gz"};

// The library gives and takes names in the encoding of the thread's locale.
class Utf8Locale {
 public:
  Utf8Locale() {
    static const locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    before_ = uselocale(unicode);
  }
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() { uselocale(before_); }

 private:
  locale_t before_;
};

fs::path member_path(const char* name) {
  const std::string text = as_utf8("a name", name != nullptr ? name : "");
  fs::path path;
  for (const std::string_view part : words_of(text, "/\\")) {
    if (part != ".") path /= part;
  }
  return path;
}

bool leads_outside(const fs::path& name) { return std::ranges::count(name, fs::path("..")) > 0; }

[[noreturn]] void fail_to_write(const fs::path& name, const fs::path& folder, int error) {
  if (error == ENOSPC || error == EDQUOT || error == EIO)
    throw UsageError(
        fmt::format("cannot unpack into {}: {}", folder.string(), std::strerror(error)));
  throw Unpackable{
      fmt::format("{} cannot be unpacked: {}", cited(name.string()), std::strerror(error)),
      "give it a simpler name"};
}

class ArchiveReader {
 public:
  explicit ArchiveReader(const fs::path& file) : file_name_(file.filename()) {
    for (const auto support : {archive_read_support_format_zip, archive_read_support_format_tar,
                               archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
                               archive_read_support_filter_xz, archive_read_support_filter_zstd})
      support(archive_.get());
    if (archive_read_open_filename(archive_.get(), file.c_str(), 1 << 16) != ARCHIVE_OK) fail();
  }

  bool next() {
    const int status = archive_read_next_header(archive_.get(), &entry_);
    if (status < ARCHIVE_WARN) fail();
    if (status == ARCHIVE_EOF) return false;
    name_ = member_path(archive_entry_pathname(entry_));
    return true;
  }

  [[nodiscard]] const fs::path& name() const { return name_; }
  [[nodiscard]] bool is_folder() const { return archive_entry_filetype(entry_) == AE_IFDIR; }
  [[nodiscard]] std::uint64_t stated_bytes() const { return archive_entry_size(entry_); }

  // Returns how many bytes it wrote.
  std::uint64_t extract(const fs::path& folder, Allowance& allowance) {
    if (leads_outside(name_)) {
      throw Unpackable{fmt::format("it holds the path {}, which leads outside the archive",
                                   cited(name_.string())),
                       "make the archive again, with no .. in its paths"};
    }
    allowance.take_bytes(stated_bytes());
    // A clone's history is of no use, though its being a clone is.
    const auto history = std::ranges::find(name_, fs::path(".git"));
    fs::path place = folder;
    for (auto part = name_.begin(); part != history; ++part) place /= *part;
    if (history != name_.end()) {
      make_folder(place / ".git", folder);
      return 0;
    }
    allowance.take_file(name_);
    make_folder(is_folder() ? place : place.parent_path(), folder);
    if (const char* twin = archive_entry_hardlink(entry_)) {
      std::error_code error;
      if (leads_outside(member_path(twin))) return 0;
      fs::create_hard_link(folder / member_path(twin), place, error);
      if (!error) allowance.take_bytes(fs::file_size(place));
      return 0;
    }
    return archive_entry_filetype(entry_) == AE_IFREG ? write_to(place, folder, allowance) : 0;
  }

 private:
  [[noreturn]] void fail() const {
    const char* cause = archive_error_string(archive_.get());
    throw Unpackable{fmt::format("{} cannot be read as a zip or tar archive: {}", cited(file_name_),
                                 trimmed(cause != nullptr ? cause : "it is damaged")),
                     entry_ != nullptr && archive_entry_is_encrypted(entry_) != 0
                         ? "send it with no password"
                         : "it is damaged, or of another kind: make a new zip"};
  }

  void make_folder(const fs::path& place, const fs::path& folder) const {
    std::error_code error;
    fs::create_directories(place, error);
    if (error) fail_to_write(name_, folder, error.value());
  }

  std::uint64_t write_to(const fs::path& place, const fs::path& folder, Allowance& allowance) {
    unlink(place.c_str());
    const Descriptor file(open(place.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
    if (!file) fail_to_write(name_, folder, errno);
    std::array<char, 1 << 16> chunk;
    std::uint64_t written = 0;
    for (la_ssize_t got = 0;
         (got = archive_read_data(archive_.get(), chunk.data(), chunk.size())) != 0;) {
      if (got < 0) fail();
      // The stated size may be missing, or a lie.
      const std::uint64_t counted = std::max(written, stated_bytes());
      written += got;
      if (written > counted) allowance.take_bytes(written - counted);
      errno = ENOSPC;
      if (write(file.get(), chunk.data(), got) != got) fail_to_write(name_, folder, errno);
    }
    return written;
  }

  Utf8Locale locale_;
  std::string file_name_;
  std::unique_ptr<archive, decltype(&archive_read_free)> archive_{archive_read_new(),
                                                                  archive_read_free};
  archive_entry* entry_ = nullptr;
  fs::path name_;
};

// How many folders wrap all that is in it.
std::size_t wrapping_depth(const fs::path& file) {
  std::optional<std::vector<fs::path>> shared;
  std::size_t count = 0;
  for (ArchiveReader reader(file); reader.next();) {
    if (++count > most_class_files) throw Unpackable{"it has over 1,000,000 files", "split it"};
    const fs::path& name = reader.name();
    if (reader.is_folder() || std::ranges::any_of(name, is_litter)) continue;
    const fs::path folder = name.parent_path();
    if (!shared) shared.emplace(folder.begin(), folder.end());
    shared->erase(std::mismatch(shared->begin(), shared->end(), folder.begin(), folder.end()).first,
                  shared->end());
  }
  return shared ? shared->size() : 0;
}

}  // namespace

void Allowance::take_file(const fs::path& name) {
  if (++files_ > most_entry_files)
    throw Unpackable{"it is past the limit of 10,000 files", "send only the sources"};
  if (std::distance(name.begin(), name.end()) > deepest_path)
    throw Unpackable{"it is past the limit of 40 folders inside one another",
                     "send only the sources"};
}

void Allowance::take_bytes(std::uint64_t count) {
  bytes_ += std::min(count, most_entry_bytes + 1);
  if (bytes_ > most_entry_bytes)
    throw Unpackable{"unpacked, it is past the limit of 256 MiB", "send only the sources"};
}

bool is_archive(const fs::path& file) {
  std::error_code error;
  return archive_stem(file) != file.filename() && fs::is_regular_file(file, error);
}

std::string archive_stem(const fs::path& file) {
  std::string name = file.filename();
  for (const std::string_view ending : archive_endings) {
    if (name.size() > ending.size() && lower_case(name).ends_with(ending))
      return name.substr(0, name.size() - ending.size());
  }
  return name;
}

void unpack(const fs::path& archive, const fs::path& folder, Allowance& allowance) {
  std::size_t count = 0;
  for (ArchiveReader reader(archive); reader.next();) {
    // What is passed over takes time too.
    if (++count % 10 == 0 && std::ranges::count(reader.name(), fs::path(".git")) > 0)
      allowance.take_file({});
    reader.extract(folder, allowance);
  }
}

std::map<fs::path, Unpackable> unpack_class(const fs::path& archive, const fs::path& folder) {
  std::map<fs::path, Unpackable> refused;
  try {
    const std::size_t depth = wrapping_depth(archive);
    std::map<fs::path, Allowance> allowances;
    std::uint64_t bytes = 0;
    for (ArchiveReader reader(archive); reader.next();) {
      fs::path owner = folder;
      std::size_t parts = 0;
      for (const fs::path& part : reader.name()) {
        if (parts++ <= depth) owner /= part == ".." ? "_" : part;
      }
      if (refused.contains(owner) || reader.name().native().starts_with("__MACOSX")) continue;
      try {
        bytes += reader.extract(folder, allowances[owner]);
      } catch (Unpackable& refusal) {
        refused[owner] = std::move(refusal);
        std::error_code error;
        fs::remove_all(owner, error);
        fs::create_directories(parts > depth + 1 ? owner : owner.parent_path(), error);
        const Descriptor empty(open(owner.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
        if (!fs::exists(owner, error)) throw Unpackable(refused[owner]);
      }
      if (bytes > most_class_bytes) throw Unpackable{"unpacked, it is over 16 GiB", "split it"};
    }
  } catch (const Unpackable& refusal) {
    throw UsageError(fmt::format("cannot unpack {}: {}", archive.string(), refusal.cause));
  }
  return refused;
}

std::string zip_of(const FileTexts& files, const std::set<std::string>& executables) {
  constexpr time_t start_of_2000 = 946'684'800;
  const Utf8Locale locale;
  std::string bytes;
  const std::unique_ptr<archive, decltype(&archive_write_free)> zip(archive_write_new(),
                                                                    archive_write_free);
  const auto require = [&](bool succeeded) {
    if (!succeeded) throw std::runtime_error(archive_error_string(zip.get()));
  };
  const auto add_bytes = [](archive* /*zip*/, void* all, const void* more, std::size_t count) {
    static_cast<std::string*>(all)->append(static_cast<const char*>(more), count);
    return static_cast<la_ssize_t>(count);
  };
  archive_write_set_format_zip(zip.get());
  archive_write_set_bytes_in_last_block(zip.get(), 1);
  require(archive_write_open(zip.get(), &bytes, nullptr, add_bytes, nullptr) == ARCHIVE_OK);
  for (const auto& [name, content] : files) {
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                              archive_entry_free);
    archive_entry_set_pathname(entry.get(), name.c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | (executables.contains(name) ? 0755 : 0644));
    archive_entry_set_size(entry.get(), std::ssize(content));
    archive_entry_set_mtime(entry.get(), start_of_2000, 0);
    require(archive_write_header(zip.get(), entry.get()) >= ARCHIVE_WARN);
    require(archive_write_data(zip.get(), content.data(), content.size()) == std::ssize(content));
  }
  require(archive_write_close(zip.get()) == ARCHIVE_OK);
  return bytes;
}

}  // namespace pb
