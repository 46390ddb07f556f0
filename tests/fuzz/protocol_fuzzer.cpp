#include "core/runner/framing.h"
#include "core/runner/messages.h"

#include <cstdint>

namespace {

/// Whatever is accepted must come through a second trip unchanged.
template <typename Decode>
void decodeTwice(std::string_view payload, Decode decode) {
    std::string again;
    try {
        again = ks::encode(decode(payload));
    } catch (const ks::ProtocolError&) {
        return;
    }
    if (ks::encode(decode(again)) != again)
        std::abort();
}

void decodeBothWays(std::string_view payload) {
    decodeTwice(payload, ks::decodeRequest);
    decodeTwice(payload, ks::decodeReply);
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string input(data, data + size);
    // Also as a bare payload, since few mutations keep a frame's length right.
    decodeBothWays(input);
    ks::FrameReader reader;
    for (const std::string& part : {input.substr(0, size / 2), input.substr(size / 2)}) {
        reader.feed(part);
        for (;;) {
            std::optional<std::string> payload;
            try {
                payload = reader.next();
            } catch (const ks::ProtocolError&) {
                return 0;
            }
            if (!payload)
                break;
            decodeBothWays(*payload);
        }
    }
    return 0;
}
