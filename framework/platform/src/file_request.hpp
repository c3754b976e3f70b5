#pragma once

#include <uv.h>

#include <system_error>

namespace weft::platform {

/// One blocking call of libuv's functions for files, which then need no loop.
class FileRequest {
public:
    template <class Function, class... Arguments>
    explicit FileRequest(Function function, Arguments... arguments)
        : result_(function(nullptr, &request_, arguments..., nullptr)) {}
    FileRequest(const FileRequest&) = delete;
    FileRequest& operator=(const FileRequest&) = delete;
    ~FileRequest() { uv_fs_req_cleanup(&request_); }

    /// Negative after a failure.
    [[nodiscard]] int result() const { return result_; }
    [[nodiscard]] std::error_code error() const {
        return result_ < 0 ? std::error_code(uv_fs_get_system_error(&request_), std::system_category())
                           : std::error_code();
    }
    const uv_fs_t* operator->() const { return &request_; }

private:
    uv_fs_t request_{};
    int result_;
};

} // namespace weft::platform
