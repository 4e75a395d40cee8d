#include <fstream>

int main(int /*argc*/, char** argv) {
    std::ofstream(argv[2]) << "constexpr int number = " << std::ifstream(argv[1]).rdbuf() << ";\n";
}
