#include "builders/texture/decode.hpp"

#include <Iex.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfStdIO.h>

namespace assetninja::texture {
namespace {

Image read_picture(Imf::InputFile& file) {
    const Imath::Box2i window = file.header().dataWindow();
    const int64_t width = int64_t{window.max.x} - window.min.x + 1;
    const int64_t height = int64_t{window.max.y} - window.min.y + 1;
    check_size(width, height);

    const auto has = [&](const char* name) { return file.header().channels().findChannel(name) != nullptr; };
    const bool is_grey = !has("R") && has("Y") && !has("RY");
    if (!has("R") && !is_grey) {
        throw Error("this EXR file has neither RGB channels nor just Y" + note("save one layer as plain RGB"));
    }

    Picture<float> picture(width, height);
    Imf::FrameBuffer frame;
    const std::array names{is_grey ? "Y" : "R", "G", "B", "A"};
    for (size_t channel = 0; channel < names.size(); ++channel) {
        const double if_absent = channel == 3 ? 1 : 0;
        frame.insert(names[channel], Imf::Slice::Make(Imf::FLOAT, &picture.texels[0][channel], window,
                                                      sizeof(Texel<float>), 0, 1, 1, if_absent));
    }
    file.setFrameBuffer(frame);
    file.readPixels(window.min.y, window.max.y);
    if (is_grey) {
        for (Texel<float>& texel : picture.texels) {
            texel[1] = texel[2] = texel[0];
        }
    }
    return picture;
}

} // namespace

Image decode_exr(const std::string& bytes) {
    try {
        Imf::StdISStream stream;
        stream.str(bytes);
        Imf::InputFile file(stream);
        return read_picture(file);
    } catch (const Iex::BaseExc& error) {
        throw Error(std::string("cannot read this EXR file: ") + error.what());
    }
}

} // namespace assetninja::texture
