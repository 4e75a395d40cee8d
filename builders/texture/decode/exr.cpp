#include "builders/texture/decode/decode.hpp"

#include <Iex.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>
#include <ImfStandardAttributes.h>
#include <ImfThreading.h>

#include <istream>

namespace assetninja::texture {
namespace {

class Stream : public Imf::IStream {
public:
    explicit Stream(std::istream& file) : Imf::IStream(""), file_(file) {}

    bool read(char* bytes, int size) override {
        if (!file_.read(bytes, size)) {
            throw Iex::InputExc("The file is cut short.");
        }
        return true;
    }

    uint64_t tellg() override { return file_.tellg(); }

    void seekg(uint64_t place) override {
        file_.clear();
        file_.seekg(static_cast<std::streamoff>(place));
    }

private:
    std::istream& file_;
};

using Names = std::array<std::string, 4>;

/// The channels to read as red, green, blue and alpha. Grey has no name for green and blue.
Names choose_channels(const Imf::ChannelList& channels) {
    std::vector<std::string> all;
    std::vector<std::string> layers; // These are the starts of the names, with their dots.
    for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
        const std::string& name = all.emplace_back(channel.name());
        if (name == "R" || name.ends_with(".R")) {
            layers.push_back(name.substr(0, name.size() - 1));
        }
    }
    if (channels.findChannel("R") != nullptr || layers.size() == 1) {
        const std::string layer = layers.size() == 1 ? layers.front() : "";
        return {layer + "R", layer + "G", layer + "B", layer + "A"};
    }
    for (const std::string& name : all) {
        const std::string alpha = name.substr(0, name.size() - 1) + "A";
        const bool is_luminance = name == "Y" || name.ends_with(".Y");
        if (all.size() == 1 || (name == "Y" && layers.empty() && channels.findChannel("RY") == nullptr) ||
            (is_luminance && all.size() == 2 && channels.findChannel(alpha) != nullptr)) {
            return {name, "", "", is_luminance ? alpha : ""};
        }
    }
    std::string list;
    for (const std::string& name : all) {
        list += " " + name;
    }
    throw Error(std::string("this EXR file has ") +
                (layers.empty() ? "neither RGB channels nor a single grey one" : "several layers of colour") +
                note("its channels are" + list) + note("save just the layer that you want, as RGB"));
}

Metadata read_metadata(const Imf::Header& header) {
    Metadata metadata{.is_premultiplied = true};
    if (Imf::hasChromaticities(header)) {
        const Imf::Chromaticities& xy = Imf::chromaticities(header);
        metadata.chromaticities = {xy.white.x, xy.white.y, xy.red.x,  xy.red.y,
                                   xy.green.x, xy.green.y, xy.blue.x, xy.blue.y};
    }
    return metadata;
}

Image read_picture(Imf::InputFile& file) {
    const Imath::Box2i window = file.header().dataWindow();
    const int64_t width = int64_t{window.max.x} - window.min.x + 1;
    const int64_t height = int64_t{window.max.y} - window.min.y + 1;
    check_size(width, height);

    const Names names = choose_channels(file.header().channels());
    Picture<float> picture(width, height);
    Imf::FrameBuffer frame;
    for (size_t channel = 0; channel < names.size(); ++channel) {
        if (!names[channel].empty()) {
            const double if_absent = channel == 3 ? 1 : 0;
            frame.insert(names[channel], Imf::Slice::Make(Imf::FLOAT, &picture.texels[0][channel], window,
                                                          sizeof(Texel<float>), 0, 1, 1, if_absent));
        }
    }
    file.setFrameBuffer(frame);
    file.readPixels(window.min.y, window.max.y);
    if (names[1].empty()) {
        for (Texel<float>& texel : picture.texels) {
            texel = {texel[0], texel[0], texel[0], names[3].empty() ? 1 : texel[3]};
        }
    }
    return picture;
}

} // namespace

Decoded decode_exr(std::istream& file, uint64_t size, Workers& workers) {
    // The calling thread only waits while OpenEXR's own decode.
    constexpr uint64_t bytes_in_task = 1 << 18;
    const auto threads = static_cast<int>(workers.threads_for(size / bytes_in_task));
    Imf::setGlobalThreadCount(threads > 1 ? threads : 0);
    try {
        Stream stream(file);
        Imf::InputFile exr(stream);
        return {read_picture(exr), read_metadata(exr.header())};
    } catch (const Iex::BaseExc& error) {
        throw Error(std::string("cannot read this EXR file: ") + error.what());
    }
}

} // namespace assetninja::texture
