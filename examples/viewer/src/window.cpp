#include "window.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>

namespace {

[[noreturn]] void fail() {
    const char* cause = nullptr;
    glfwGetError(&cause);
    throw std::runtime_error(std::string("cannot open a window: ") + (cause != nullptr ? cause : "GLFW has failed"));
}

VkOffset3D corner_of(VkExtent2D size) {
    return {static_cast<int32_t>(size.width), static_cast<int32_t>(size.height), 1};
}

} // namespace

std::vector<const char*> Window::extensions() {
    uint32_t count = 0;
    const char** names = glfwInit() == GLFW_TRUE ? glfwGetRequiredInstanceExtensions(&count) : nullptr;
    if (names == nullptr) {
        fail();
    }
    return {names, names + count};
}

Window::Window(const Gpu& gpu, VkExtent2D size) : gpu_(gpu) {
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    window_ = {glfwCreateWindow(corner_of(size).x, corner_of(size).y, "AssetNinja", nullptr, nullptr),
               glfwDestroyWindow};
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    if (!window_ || glfwCreateWindowSurface(gpu.instance(), window_.get(), nullptr, &surface) != VK_SUCCESS) {
        fail();
    }
    surface_ = {surface, [&gpu](VkSurfaceKHR made) { vkDestroySurfaceKHR(gpu.instance(), made, nullptr); }};
}

bool Window::stays_open() {
    glfwPollEvents();
    return glfwWindowShouldClose(window_.get()) == GLFW_FALSE;
}

VkExtent2D Window::size() const {
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(window_.get(), &width, &height);
    return {static_cast<uint32_t>(width), static_cast<uint32_t>(height)};
}

void Window::make_swapchain() {
    const auto formats =
        list<VkSurfaceFormatKHR>(vkGetPhysicalDeviceSurfaceFormatsKHR, gpu_.physical(), surface_.get());
    const auto format = std::ranges::find_if(formats, [](const VkSurfaceFormatKHR& offered) {
        return offered.format == VK_FORMAT_B8G8R8A8_SRGB || offered.format == VK_FORMAT_R8G8B8A8_SRGB;
    });
    if (format == formats.end()) {
        throw std::runtime_error("the window has no sRGB format");
    }
    VkSurfaceCapabilitiesKHR surface{};
    check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(gpu_.physical(), surface_.get(), &surface), "use the window");
    swapchain_size_ = surface.currentExtent.width != UINT32_MAX ? surface.currentExtent : size();
    swapchain_ = gpu_.create(vkCreateSwapchainKHR, vkDestroySwapchainKHR,
                             {.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                              .surface = surface_.get(),
                              .minImageCount = surface.minImageCount,
                              .imageFormat = format->format,
                              .imageColorSpace = format->colorSpace,
                              .imageExtent = swapchain_size_,
                              .imageArrayLayers = 1,
                              .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                              .preTransform = surface.currentTransform,
                              .compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
                              .presentMode = VK_PRESENT_MODE_FIFO_KHR,
                              .oldSwapchain = swapchain_.get()});
    images_ = list<VkImage>(vkGetSwapchainImagesKHR, gpu_.device(), swapchain_.get());
}

void Window::show(const Canvas& canvas) {
    if (swapchain_size_.width != canvas.size().width || swapchain_size_.height != canvas.size().height) {
        make_swapchain();
    }
    VkSwapchainKHR swapchain = swapchain_.get();
    const Owned<VkFence> acquired = gpu_.make_fence();
    uint32_t index = 0;
    VkResult result = vkAcquireNextImageKHR(gpu_.device(), swapchain, UINT64_MAX, nullptr, acquired.get(), &index);
    if (result >= VK_SUCCESS) {
        gpu_.wait_for(acquired.get());
        VkImage image = images_.at(index);
        gpu_.run([&](VkCommandBuffer commands) {
            constexpr VkImageSubresourceLayers color{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
            const VkImageBlit all{color, {{}, corner_of(canvas.size())}, color, {{}, corner_of(swapchain_size_)}};
            transition(commands, image, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
            vkCmdBlitImage(commands, canvas.picture(), VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, image,
                           VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &all, VK_FILTER_NEAREST);
            transition(commands, image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
        });
        result = gpu_.present({.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                               .swapchainCount = 1,
                               .pSwapchains = &swapchain,
                               .pImageIndices = &index});
    }
    if (result == VK_ERROR_OUT_OF_DATE_KHR) {
        swapchain_size_ = {};
    } else {
        check(result, "show the picture");
    }
}
