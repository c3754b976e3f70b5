#pragma once

#include <weft/messaging/message.hpp>

#include <functional>
#include <memory>
#include <vector>

namespace weft::detail {

/// Messages of any types in posting order. They lie in blocks that never move and are kept for reuse.
class MessageQueue {
public:
    MessageQueue() = default;
    MessageQueue(const MessageQueue&) = delete;
    MessageQueue& operator=(const MessageQueue&) = delete;
    ~MessageQueue() { clear(); }

    /// Starts a run with room for at least one message.
    MessageRun& open(const MessageType& type, Channel channel);
    [[nodiscard]] std::vector<MessageRun>& runs() { return runs_; }
    [[nodiscard]] bool isEmpty() const;
    /// Destroys the messages whose type `matches`.
    void drop(const std::function<bool(const void*)>& matches);
    void clear();
    void swap(MessageQueue& other) noexcept;

private:
    using Block = std::vector<std::byte>;

    std::vector<MessageRun> runs_;
    std::vector<Block> blocks_;
    std::size_t blocksUsed_ = 0;
    std::size_t bytesUsed_ = 0;
};

} // namespace weft::detail
