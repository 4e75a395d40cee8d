// Colour management, by LittleCMS.
#include "builders/texture/metadata.hpp"
#include "builders/texture/texels.hpp"

#include <lcms2.h>

#include <memory>

namespace assetninja::texture {
namespace {

using Profile = std::shared_ptr<void>;
using Transform = std::shared_ptr<void>;
using Curve = std::shared_ptr<cmsToneCurve>;

constexpr Chromaticities srgb_chromaticities{0.3127, 0.3290, 0.64, 0.33, 0.30, 0.60, 0.15, 0.06};

template <typename Object, typename Free>
std::shared_ptr<Object> own(Object* object, Free free) {
    return object != nullptr ? std::shared_ptr<Object>(object, free) : nullptr;
}

/// Programs write a gamma of 2.2 when they mean sRGB.
Curve make_curve(std::optional<double> gamma) {
    constexpr std::array srgb{2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
    return own(!gamma || std::abs(*gamma - 2.2) < 0.05 ? cmsBuildParametricToneCurve(nullptr, 4, srgb.data())
                                                       : cmsBuildGamma(nullptr, *gamma),
               cmsFreeToneCurve);
}

Profile make_profile(const Chromaticities& xy, cmsToneCurve* curve) {
    const cmsCIExyY white{xy[0], xy[1], 1};
    const cmsCIExyYTRIPLE primaries{{xy[2], xy[3], 1}, {xy[4], xy[5], 1}, {xy[6], xy[7], 1}};
    const std::array curves{curve, curve, curve};
    return curve != nullptr ? own(cmsCreateRGBProfile(&white, &primaries, curves.data()), cmsCloseProfile) : nullptr;
}

Profile open_profile(const std::string& bytes) {
    return own(cmsOpenProfileFromMem(bytes.data(), bytes.size()), cmsCloseProfile);
}

/// Grey has been spread over three channels by now, so its profile becomes one for RGB.
Profile profile_of(const Metadata& metadata, std::optional<double> usual_gamma) {
    if (metadata.profile.empty()) {
        return make_profile(metadata.chromaticities.value_or(srgb_chromaticities),
                            make_curve(metadata.gamma ? metadata.gamma : usual_gamma).get());
    }
    Profile profile = open_profile(metadata.profile);
    if (profile && cmsGetColorSpace(profile.get()) == cmsSigGrayData) {
        return make_profile(srgb_chromaticities,
                            static_cast<cmsToneCurve*>(cmsReadTag(profile.get(), cmsSigGrayTRCTag)));
    }
    return profile;
}

/// It is null if the profiles do not fit the layouts. Several threads may use it at once.
Transform make_transform(const Profile& from, uint32_t from_layout, const Profile& to, uint32_t to_layout,
                         uint32_t flags) {
    return from ? own(cmsCreateTransform(from.get(), from_layout, to.get(), to_layout, INTENT_PERCEPTUAL,
                                         flags | cmsFLAGS_NOCACHE),
                      cmsDeleteTransform)
                : nullptr;
}

/// There are many profiles of sRGB, which differ in their rounding.
bool changes_colors(const Transform& transform) {
    std::vector<std::array<float, 3>> colors;
    constexpr std::array levels{0.02F, 0.1F, 0.3F, 0.6F, 0.95F};
    for (const float first : levels) {
        for (const float second : levels) {
            const float mean = (first + second) / 2;
            colors.insert(colors.end(), {{first, mean, second}, {mean, first, second}, {first, second, mean}});
        }
    }
    auto converted = colors;
    cmsDoTransform(transform.get(), colors.data(), converted.data(), colors.size());
    for (size_t i = 0; i < 3 * colors.size(); ++i) {
        if (std::abs(converted[i / 3][i % 3] - colors[i / 3][i % 3]) > 2.0F / 255) {
            return true;
        }
    }
    return false;
}

template <typename Channel>
bool convert_picture(Picture<Channel>& picture, const Metadata& metadata, Workers& workers) {
    const std::optional<double> gamma = is_float<Channel> ? std::optional(1.0) : std::nullopt;
    const Profile from = profile_of(metadata, gamma);
    const Profile to = make_profile(srgb_chromaticities, make_curve(gamma).get());
    const Transform probe = make_transform(from, TYPE_RGB_FLT, to, TYPE_RGB_FLT, cmsFLAGS_NOOPTIMIZE);
    if (!probe || !changes_colors(probe)) {
        return probe != nullptr;
    }
    // With 16 bits, LittleCMS would optimise the transform into a coarse table.
    const uint32_t layout = is_float<Channel> ? TYPE_RGBA_FLT : sizeof(Channel) == 2 ? TYPE_RGBA_16 : TYPE_RGBA_8;
    const Transform transform = make_transform(from, layout, to, layout, sizeof(Channel) > 1 ? cmsFLAGS_NOOPTIMIZE : 0);
    if (!transform) {
        return false;
    }
    workers.run_on_bands(picture.rows(), picture.width, [&](size_t first, size_t end) {
        cmsDoTransform(transform.get(), picture.row(first), picture.row(first), (end - first) * picture.width);
    });
    if constexpr (is_float<Channel>) { // Colours that sRGB lacks come out negative, and are clipped as integers are.
        change_texels(picture, workers, [](Texel<float>& texel) {
            texel = {std::max(texel[0], 0.0F), std::max(texel[1], 0.0F), std::max(texel[2], 0.0F), texel[3]};
        });
    }
    return true;
}

} // namespace

bool convert_to_srgb(Image& image, const Metadata& metadata, Workers& workers) {
    if (metadata.profile.empty() && !metadata.gamma && !metadata.chromaticities) {
        return true;
    }
    return std::visit([&](auto& picture) { return convert_picture(picture, metadata, workers); }, image);
}

void convert_cmyk(Picture<uint8_t>& picture, const std::string& profile, bool is_inverted) {
    const Transform transform =
        make_transform(profile.empty() ? nullptr : open_profile(profile), is_inverted ? TYPE_CMYK_8_REV : TYPE_CMYK_8,
                       own(cmsCreate_sRGBProfile(), cmsCloseProfile), TYPE_RGBA_8, 0);
    if (transform) {
        cmsDoTransform(transform.get(), picture.texels.data(), picture.texels.data(), picture.texels.size());
    }
    const auto light_through = [&](uint8_t ink) { return is_inverted ? ink : 255 - ink; };
    for (Texel<uint8_t>& texel : picture.texels) {
        for (size_t c = 0; c < 3 && !transform; ++c) {
            texel[c] = static_cast<uint8_t>((light_through(texel[c]) * light_through(texel[3]) + 127) / 255);
        }
        texel[3] = 255;
    }
}

} // namespace assetninja::texture
