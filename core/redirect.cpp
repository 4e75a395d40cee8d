#include "core/redirect.hpp"

#include "core/uv.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace assetninja {

StandardOutputToFile::StandardOutputToFile(const std::string& path) {
    constexpr int flags = UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_TRUNC;
    const int file = check_uv(uv_fs_open(nullptr, FsCall().get(), path.c_str(), flags, 0666, nullptr), "write", path);
    original_ = dup(1);
    const bool is_redirected = original_ >= 0 && dup2(file, 1) >= 0;
    close(file);
    check_uv(is_redirected ? 0 : UV_EMFILE, "write", path);
}

StandardOutputToFile::~StandardOutputToFile() {
    dup2(original_, 1);
    close(original_);
}

} // namespace assetninja
