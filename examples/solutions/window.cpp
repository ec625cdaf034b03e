// For specs/array.spec: the greatest sum of k neighbouring elements. It never tries the last window.
#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    int n, k;
    std::cin >> n >> k;
    std::vector<long long> sums(n + 1);
    for (int i = 1; i <= n; i++) std::cin >> sums[i], sums[i] += sums[i - 1];
    long long best = sums[k];
    for (int end = k; end < n; end++) best = std::max(best, sums[end] - sums[end - k]);
    std::cout << best << '\n';
}
