#include "../native.hpp"

#include <weft/platform/shared_library.hpp>

#include <dlfcn.h>
#include <gelf.h>
#include <link.h>

// The linker's name for the header of this very library.
extern "C" [[gnu::visibility("hidden")]] const ElfW(Ehdr) __ehdr_start; // NOLINT(*-identifier*)

namespace weft::platform {

// Not Boost.DLL's library_info, which reads past its buffers when a file is damaged.
LibraryFault faultOfLibrary(std::string_view bytes) {
    if (!bytes.starts_with(ELFMAG)) {
        return LibraryFault::NoLibrary;
    }
    elf_version(EV_CURRENT);
    const std::unique_ptr<Elf, int (*)(Elf*)> file(elf_memory(const_cast<char*>(bytes.data()), bytes.size()), elf_end);
    GElf_Ehdr header{};
    if (gelf_getehdr(file.get(), &header) == nullptr) {
        return LibraryFault::CutShort;
    }
    if (header.e_ident[EI_CLASS] != __ehdr_start.e_ident[EI_CLASS] || header.e_machine != __ehdr_start.e_machine) {
        return LibraryFault::OtherProcessor;
    }
    // The loader needs no section headers, but a linker puts them last, so any cut shows there.
    std::size_t sections = 0;
    bool isWhole = elf_getshdrnum(file.get(), &sections) == 0 && sections >= header.e_shnum;
    for (int index = 0; isWhole && index < header.e_phnum; ++index) {
        GElf_Phdr segment{};
        isWhole = gelf_getphdr(file.get(), index, &segment) != nullptr && segment.p_filesz <= bytes.size() &&
                  segment.p_offset <= bytes.size() - segment.p_filesz;
    }
    return isWhole ? LibraryFault::None : LibraryFault::CutShort;
}

std::string loadFailure(const std::error_code& reported) {
    const char* cause = dlerror(); // NOLINT(concurrency-mt-unsafe): each thread has its own message
    return cause != nullptr ? cause : reported.message();
}

} // namespace weft::platform
