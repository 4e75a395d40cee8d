// A window, and the swapchain that shows a canvas in it.
#pragma once

#include "canvas.hpp"

struct GLFWwindow;

class Window {
public:
    /// Those that the Gpu needs. It starts GLFW.
    static std::vector<const char*> extensions();

    Window(const Gpu& gpu, VkExtent2D size);

    /// Handles its events. Returns false once it has been closed.
    bool stays_open();

    VkExtent2D size() const;
    void show(const Canvas& canvas);

private:
    void make_swapchain();

    const Gpu& gpu_;
    Owned<GLFWwindow*> window_;
    Owned<VkSurfaceKHR> surface_;
    Owned<VkSwapchainKHR> swapchain_;
    std::vector<VkImage> images_;
    VkExtent2D swapchain_size_{};
};
