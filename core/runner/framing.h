#pragma once

#include <optional>
#include <string>
#include <string_view>

// A frame is the line "KERNELSCOPE/<version> <length>" and then that many bytes.
namespace ks {

inline constexpr unsigned protocolVersion = 1;

std::string framed(std::string_view payload);

class FrameReader {
public:
    void feed(std::string_view bytes);

    /// The next whole payload, if it has arrived. Throws ProtocolError.
    std::optional<std::string> next();

    /// What came before the first frame, such as a login banner.
    [[nodiscard]] std::string preamble() const { return m_started ? m_preamble : m_pending; }

private:
    std::string m_pending;
    std::size_t m_consumed = 0;
    std::string m_preamble;
    bool m_started = false;
};

} // namespace ks
