#pragma once

#include <optional>
#include <string>
#include <string_view>

// A frame is the line "KERNELSCOPE/<version> <length>" and then that many bytes. A line break follows, because srun
// holds a line back until it ends.
namespace ks {

inline constexpr unsigned protocolVersion = 10;

std::string framed(std::string_view payload);

class FrameReader {
public:
    void feed(std::string_view bytes);

    /// The next whole payload, if it has arrived. Passes over a login banner before the first. Throws ProtocolError.
    std::optional<std::string> next();

private:
    std::string m_pending;
    std::size_t m_consumed = 0;
    bool m_started = false;
};

} // namespace ks
