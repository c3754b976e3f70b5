#include "elf_file.hpp"

#include <weft/core/diagnostics.hpp>
#include <weft/core/files.hpp>
#include <weft/core/names.hpp>

#include <algorithm>
#include <cstring>
#include <span>

namespace weft::detail {
namespace {

bool isSearchPath(const ElfW(Dyn) & entry) {
    return entry.d_tag == DT_RPATH || entry.d_tag == DT_RUNPATH;
}

bool isRelativeSearchPath(const std::string& text) {
    return std::ranges::all_of(split(text, ":"), [](std::string_view folder) { return folder.starts_with("$ORIGIN"); });
}

} // namespace

template <class T>
T ElfFile::read(std::size_t offset) const {
    if (offset > bytes_.size() || sizeof(T) > bytes_.size() - offset) {
        throw Error({path_}, "this library is cut short");
    }
    T value{};
    std::memcpy(&value, bytes_.data() + offset, sizeof(T));
    return value;
}

ElfFile::ElfFile(const std::string& path) : path_(path), bytes_(readFile(path, kMaxLibraryBytes)) {
    if (!bytes_.starts_with(ELFMAG)) {
        throw Error({path}, "this is no program or shared library");
    }
    const auto header = read<ElfW(Ehdr)>(0);
    std::vector<ElfW(Phdr)> segments;
    segments.reserve(header.e_phnum);
    for (std::size_t index = 0; index < header.e_phnum; ++index) {
        segments.push_back(read<ElfW(Phdr)>(header.e_phoff + index * sizeof(ElfW(Phdr))));
    }
    const auto dynamic = std::ranges::find(segments, ElfW(Word){PT_DYNAMIC}, &ElfW(Phdr)::p_type);
    if (dynamic == segments.end()) {
        return;
    }
    entriesAt_ = dynamic->p_offset;
    ElfW(Addr) texts = 0;
    do {
        entries_.push_back(read<Entry>(entriesAt_ + entries_.size() * sizeof(Entry)));
        texts = entries_.back().d_tag == DT_STRTAB ? entries_.back().d_un.d_ptr : texts;
    } while (entries_.back().d_tag != DT_NULL);
    for (const ElfW(Phdr) & segment : segments) {
        if (segment.p_type == PT_LOAD && texts >= segment.p_vaddr && texts - segment.p_vaddr < segment.p_filesz) {
            textsAt_ = texts - segment.p_vaddr + segment.p_offset;
        }
    }
}

std::string ElfFile::textOf(const Entry& entry) const {
    std::string text;
    for (std::size_t at = textsAt_ + entry.d_un.d_val; read<char>(at) != '\0'; ++at) {
        text += bytes_[at];
    }
    return text;
}

std::vector<std::string> ElfFile::needed() const {
    std::vector<std::string> names;
    for (const Entry& entry : entries_) {
        if (entry.d_tag == DT_NEEDED) {
            names.push_back(textOf(entry));
        }
    }
    return names;
}

// What follows the last slash stays, since the linker lets other names share the end of a text.
void ElfFile::blankFolder(const Entry& entry) {
    const std::size_t length = textOf(entry).rfind('/') + 1;
    bytes_.replace(textsAt_ + entry.d_un.d_val, length, length, '\0');
}

void ElfFile::forgetFolders(bool keepsRelative) {
    std::vector<Entry> kept;
    for (Entry entry : entries_) {
        if (isSearchPath(entry) && !(keepsRelative && isRelativeSearchPath(textOf(entry)))) {
            blankFolder(entry);
            continue;
        }
        // A library that has no name of its own is needed by the path at which it was linked.
        if (entry.d_tag == DT_NEEDED) {
            entry.d_un.d_val += textOf(entry).rfind('/') + 1;
        }
        kept.push_back(entry);
    }
    kept.resize(entries_.size());
    entries_ = kept;
    writeEntries();
}

// A program's RPATH, unlike its RUNPATH, serves every library that has neither, and comes before LD_LIBRARY_PATH. So
// the launcher needs no variable, which the programs that a game starts would inherit.
void ElfFile::searchFirstIn(const std::string& folder) {
    const auto path = std::ranges::find_if(entries_, isSearchPath);
    if (path == entries_.end() || !(textOf(*path) + ':').starts_with(folder + ':')) {
        throw Error({path_}, "this program does not seek its libraries in " + folder,
                    "build Weft without CMAKE_SKIP_RPATH");
    }
    path->d_tag = DT_RPATH;
    bytes_[textsAt_ + path->d_un.d_val + folder.size()] = '\0';
    writeEntries();
}

void ElfFile::writeEntries() {
    std::ranges::copy(std::as_bytes(std::span(entries_)), reinterpret_cast<std::byte*>(&bytes_[entriesAt_]));
}

} // namespace weft::detail
