#include <bits/stdc++.h>
using namespace std;
typedef long long ll;
typedef vector<vector<string>> Table;

Table solution(int a, const ll& b, double c, bool d, string& e, Table f, const vector<vector<vector<int>>>& g, vector<bool> h) {
    vector<ll> numbers{a, b, ll(c * 8), d, count(h.begin(), h.end(), true)};
    for (auto& p : g) for (auto& q : p) for (int x : q) numbers.push_back(x);
    for (auto& p : g) numbers.push_back(p.size());
    f.insert(f.begin(), {{}, {e}});
    for (ll x : numbers) f[0].push_back(to_string(x));
    return f;
}
