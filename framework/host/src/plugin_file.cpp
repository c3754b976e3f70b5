#include "plugin_file.hpp"

#include <weft/core/diagnostics.hpp>
#include <weft/core/utf8.hpp>
#include <weft/host/plugin.hpp>

#include <dlfcn.h>
#include <elf.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <link.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>
#include <optional>

namespace weft::detail {
namespace {

using FileHeader = ElfW(Ehdr);
using SegmentHeader = ElfW(Phdr);
using NoteHeader = ElfW(Nhdr);

bool fitsIn(std::string_view bytes, std::size_t offset, std::size_t size) {
    return offset <= bytes.size() && size <= bytes.size() - offset;
}

template <class Header>
std::optional<Header> readHeader(std::string_view bytes, std::size_t offset) {
    if (!fitsIn(bytes, offset, sizeof(Header))) {
        return std::nullopt;
    }
    Header header{};
    std::memcpy(&header, bytes.data() + offset, sizeof(Header));
    return header;
}

/// The header of this library, which is mapped at its base address.
FileHeader ownFileHeader() {
    Dl_info self{};
    dladdr(reinterpret_cast<const void*>(&ownFileHeader), &self);
    return *static_cast<const FileHeader*>(self.dli_fbase);
}

/// The text of the note that WEFT_PLUGIN writes, if it is among `notes`.
std::optional<std::string_view> stampIn(std::string_view notes, std::size_t alignment) {
    const auto padded = [alignment](std::size_t offset) { return (offset + alignment - 1) / alignment * alignment; };
    std::size_t offset = 0;
    while (const auto note = readHeader<NoteHeader>(notes, offset)) {
        const std::size_t name = offset + sizeof(NoteHeader);
        const std::size_t text = padded(name + note->n_namesz);
        if (!fitsIn(notes, text, note->n_descsz)) {
            break;
        }
        if (notes.substr(name, note->n_namesz) == std::string_view("Weft\0", 5)) {
            return notes.substr(text, note->n_descsz);
        }
        offset = padded(text + note->n_descsz);
    }
    return std::nullopt;
}

} // namespace

LibraryStamp LibraryStamp::of(const std::string& path) {
    struct stat file{};
    return ::stat(path.c_str(), &file) == 0
               ? LibraryStamp{file.st_ino, file.st_size, file.st_ctim.tv_sec, file.st_ctim.tv_nsec}
               : LibraryStamp();
}

// A linker that maps its output gives it its full length first, so the bytes cannot show that it is unfinished. The
// kernel refuses a read lease while there is a writer.
bool isBeingWritten(const std::string& path) {
    const int file = ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) {
        return false;
    }
    // A writer that arrives during the lease raises a signal. SIGURG is ignored, where the usual SIGIO would kill.
    const bool hasWriter =
        ::fcntl(file, F_SETSIG, SIGURG) == 0 && ::fcntl(file, F_SETLEASE, F_RDLCK) != 0 && errno == EAGAIN;
    ::close(file);
    return hasWriter;
}

void checkPluginFile(std::string_view bytes, const std::string& path) {
    const auto refusal = [&path](std::string_view found, const std::string& hint) {
        return Error(
            {path}, fmt::format("refused as a plugin: expected one built for \"{}\", found {}", WEFT_ABI, found), hint);
    };
    const auto header = readHeader<FileHeader>(bytes, 0);
    if (!header || !bytes.starts_with(ELFMAG)) {
        throw refusal("a file that is no shared library", "");
    }
    const FileHeader own = ownFileHeader();
    if (header->e_ident[EI_CLASS] != own.e_ident[EI_CLASS] || header->e_machine != own.e_machine) {
        throw refusal("a library for another kind of processor", "rebuild it on this machine");
    }
    // The loader needs no section headers, but a linker puts them last, so any cut shows there.
    if (!fitsIn(bytes, header->e_shoff, std::size_t{header->e_shnum} * header->e_shentsize)) {
        throw refusal("a library that is cut short", "let its build finish");
    }
    std::optional<std::string_view> stamp;
    for (std::size_t index = 0; index < header->e_phnum; ++index) {
        const auto segment = readHeader<SegmentHeader>(bytes, header->e_phoff + index * sizeof(SegmentHeader));
        if (!segment || !fitsIn(bytes, segment->p_offset, segment->p_filesz)) {
            throw refusal("a library that is cut short", "let its build finish");
        }
        if (segment->p_type == PT_NOTE && !stamp) {
            stamp = stampIn(bytes.substr(segment->p_offset, segment->p_filesz), segment->p_align == 8 ? 8 : 4);
        }
    }
    if (!stamp) {
        throw refusal("a library that is no Weft plugin", "a plugin has WEFT_PLUGIN(registry) { ... } in one file");
    }
    if (*stamp != WEFT_ABI) {
        throw refusal(fmt::format("one built for \"{}\"", excerpt(*stamp, 200)), "rebuild it against this Weft");
    }
}

} // namespace weft::detail
