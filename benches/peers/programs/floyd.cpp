// The brute force for `shortest-path`.
#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    const long long none = 1e18;
    int n, m, s, t;
    std::cin >> n >> m >> s >> t;
    std::vector<std::vector<long long>> least(n + 1, std::vector<long long>(n + 1, none));
    least[s][s] = 0;
    for (long long u, v, w; m-- && std::cin >> u >> v >> w;) least[u][v] = std::min(least[u][v], w);
    for (int via = 1; via <= n; via++)
        for (auto& row : least)
            for (int to = 1; to <= n; to++) row[to] = std::min(row[to], row[via] + least[via][to]);
    std::cout << (least[s][t] == none ? -1 : least[s][t]) << '\n';
}
