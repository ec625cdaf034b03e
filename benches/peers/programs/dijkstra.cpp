// A correct solution of `shortest-path`.
#include <iostream>
#include <queue>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    int n, m, s, t;
    std::cin >> n >> m >> s >> t;
    using Step = std::pair<long long, int>;
    std::vector<std::vector<Step>> leaving(n + 1);
    for (int u, v, w; m-- && std::cin >> u >> v >> w;) leaving[u].push_back({w, v});
    std::vector<long long> least(n + 1, -1);
    std::priority_queue<Step, std::vector<Step>, std::greater<Step>> open;
    for (open.push({0, s}); !open.empty();) {
        auto [weight, u] = open.top();
        open.pop();
        if (least[u] >= 0) continue;
        least[u] = weight;
        for (auto [w, v] : leaving[u])
            if (least[v] < 0) open.push({weight + w, v});
    }
    std::cout << least[t] << '\n';
}
