// `alternating`, with a common fault: it marks vertices as visited, not (vertex, last edge type).
#include <iostream>
#include <queue>
#include <vector>
using namespace std;

int main() {
    int n, m, s, t;
    cin >> n >> m >> s >> t;
    vector<vector<pair<int, int>>> leaving(n + 1);
    for (int u, v, type; m-- && cin >> u >> v >> type;) leaving[u].push_back({v, type});
    vector<int> steps(n + 1, -1);
    steps[s] = 0;
    queue<pair<int, int>> open;
    for (open.push({s, -1}); !open.empty(); open.pop()) {
        auto [u, last] = open.front();
        for (auto [v, type] : leaving[u]) {
            if (type == last || steps[v] >= 0) continue;
            steps[v] = steps[u] + 1;
            open.push({v, type});
        }
    }
    cout << steps[t] << '\n';
}
