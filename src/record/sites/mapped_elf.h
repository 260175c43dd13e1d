#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

struct Elf;

namespace gpuwhy::record {

// An ELF file, mapped so that only the pages in use are read. One that can't be opened has no contents.
class MappedElf {
 public:
  struct Symbol {
    // It lasts as long as the file. Names can fill hundreds of megabytes, so none is read until it is used.
    const char* name = nullptr;
    uint64_t address = 0;
    uint64_t size = 0;
    bool is_function = false;
  };
  enum class Table : uint8_t { kExported, kFull };

  explicit MappedElf(const std::string& path);

  // Null when the file could not be opened.
  [[nodiscard]] Elf* get() const { return elf_.get(); }
  // Visits the symbols that the file defines.
  void for_each_symbol(Table table, const std::function<void(const Symbol&)>& visit) const;
  // The address, as the file has it, at which its first byte is loaded.
  [[nodiscard]] uint64_t first_address() const;
  // Takes the pages read so far out of our memory. They come back as they are used.
  void release_pages() const;

 private:
  std::unique_ptr<Elf, int (*)(Elf*)> elf_;
};

}  // namespace gpuwhy::record
