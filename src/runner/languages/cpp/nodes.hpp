// Linked lists and binary trees, which travel as arrays: a tree in level order, with null for a
// missing child. `describe` passes only those by the judge's names.

template <class T> auto has_left(rank<1>) -> decltype(some<T>()->left, some<T>()->right, char());
template <class T> long has_left(rank<0>);
template <class T> auto has_next(rank<1>) -> decltype(some<T>()->next, char());
template <class T> long has_next(rank<0>);
template <class T> auto has_value(rank<1>) -> decltype(int(some<T>().val), T(0), char());
template <class T> long has_value(rank<0>);
template <class T> constexpr bool is_tree = sizeof has_left<T>(rank<1>()) == 1;
template <class T> constexpr bool is_node = false;
template <class T> constexpr bool is_node<T*> =
    sizeof has_value<T>(rank<1>()) == 1 && (is_tree<T*> || sizeof has_next<T*>(rank<1>()) == 1);

// A list or a tree with more nodes than this is taken to have a cycle.
constexpr long most_nodes = 1 << 22;

template <class Node> Node* node_with(int value, Node* root) {
    if (!root || root->val == value) return root;
    if constexpr (is_tree<Node*>) {
        Node* const found = node_with(value, root->left);
        return found ? found : node_with(value, root->right);
    } else {
        return node_with(value, root->next);
    }
}

// The first list or tree of a call, in which a node that is given by its value lies.
inline void* first_nodes;

template <class Node> Node* take_nodes(Node*) {
    const long long count = gridcheck_integer();
    if (count < 0) return node_with(int(gridcheck_integer()), static_cast<Node*>(first_nodes));
    Node* root = nullptr;
    // The links that are still to be filled, in order.
    Node*** links = new Node**[2 * count + 1];
    long long filled = 0, known = 0;
    links[known++] = &root;
    for (long long index = 0; index < count && filled < known; ++index) {
        Node** link = links[filled++];
        if (is_tree<Node*> && gridcheck_integer() == 0) continue;
        *link = new Node(int(gridcheck_integer()));
        if constexpr (is_tree<Node*>) {
            links[known++] = &(*link)->left;
            links[known++] = &(*link)->right;
        } else {
            links[known++] = &(*link)->next;
        }
    }
    delete[] links;
    if (!first_nodes) first_nodes = root;
    return root;
}

template <class Node> void put_nodes(Node* root) {
    static Node* queue[most_nodes + 2];
    long known = 0;
    queue[known++] = root;
    for (long index = 0; index < known; ++index) {
        if (known > most_nodes) return gridcheck_put("\"(nodes in a cycle)\"");
        if (!queue[index]) continue;
        if constexpr (is_tree<Node*>) {
            queue[known++] = queue[index]->left;
            queue[known++] = queue[index]->right;
        } else {
            queue[known++] = queue[index]->next;
        }
    }
    while (known > 0 && !queue[known - 1]) --known;
    gridcheck_put("[");
    for (long index = 0; index < known; ++index) {
        if (index > 0) gridcheck_put(",");
        queue[index] ? gridcheck_put("%d", int(queue[index]->val)) : gridcheck_put("null");
    }
    gridcheck_put("]");
}
