// A small random input of `shortest-path`, from the seed in the argument if there is one.
#include <cstdio>
#include <cstdlib>
#include <random>

int main(int argc, char** argv) {
    std::mt19937 random(argc > 1 ? std::atoi(argv[1]) : std::random_device()());
    auto up_to = [&](int most) { return 1 + int(random() % most); };
    int n = up_to(14), m = up_to(3 * n);
    std::printf("%d %d %d %d\n", n, m, up_to(n), up_to(n));
    while (m--) std::printf("%d %d %d\n", up_to(n), up_to(n), up_to(1000000000));
}
