"""For specs/array.spec: the greatest sum of k neighbouring elements, by trying every window."""

k: int = int(input().split()[1])
a: list[int] = [int(token) for token in input().split()]
print(max(sum(a[i : i + k]) for i in range(len(a) - k + 1)))
