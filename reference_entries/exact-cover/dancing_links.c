/* Each 1 of the matrix is a node in two circular lists, its row and its column. A node that is
 * taken out of a list still points at its old neighbours, so it can put itself back. Undoing the
 * removals in the opposite order restores the whole matrix. */
#include "dancing_links.h"

#include <stdlib.h>

typedef struct Node {
  struct Node *left, *right, *up, *down;
  struct Node* column; /* the node at the head of it */
  uint32_t size;       /* of a head: how many rows are left in its column */
  union {
    uint32_t option;
    uint32_t failures; /* of a head: how often its column has run out of rows */
  };
  uint32_t colour;
  uint32_t agreed; /* its column has been fixed to this node's colour already */
} Node;

typedef struct Search {
  Node* root; /* the heads of the uncovered primary columns are in its row */
  Branching branching;
  uint32_t* chosen;
  int64_t found;
  int64_t limit;
  const Keeper* keeper;
} Search;

/* Takes the rest of this node's row out of their columns. */
static void hide(const Node* row) {
  for (Node* n = row->right; n != row; n = n->right) {
    if (n->agreed) continue;
    n->up->down = n->down;
    n->down->up = n->up;
    --n->column->size;
  }
}

static void unhide(const Node* row) {
  for (Node* n = row->left; n != row; n = n->left) {
    if (n->agreed) continue;
    n->up->down = n->down->up = n;
    ++n->column->size;
  }
}

static void cover(Node* column) {
  column->left->right = column->right;
  column->right->left = column->left;
  for (const Node* row = column->down; row != column; row = row->down) hide(row);
}

static void uncover(Node* column) {
  for (const Node* row = column->up; row != column; row = row->up) unhide(row);
  column->left->right = column->right->left = column;
}

/* Fixes a column to this node's colour: the rows that want another one go. */
static void purify(const Node* node) {
  for (Node* row = node->column->down; row != node->column; row = row->down) {
    if (row->colour == node->colour) {
      row->agreed = 1;
    } else {
      hide(row);
    }
  }
}

static void unpurify(const Node* node) {
  for (Node* row = node->column->up; row != node->column; row = row->up) {
    if (row->agreed) {
      row->agreed = 0;
    } else {
      unhide(row);
    }
  }
}

static void choose(const Node* row) {
  for (const Node* n = row->right; n != row; n = n->right) {
    if (n->colour == 0) {
      cover(n->column);
    } else if (!n->agreed) {
      purify(n);
    }
  }
}

static void unchoose(const Node* row) {
  for (const Node* n = row->left; n != row; n = n->left) {
    if (n->colour == 0) {
      uncover(n->column);
    } else if (!n->agreed) {
      unpurify(n);
    }
  }
}

static Node* shortest_column(const Node* root) {
  Node* best = root->right;
  for (Node* column = best->right; column != root && best->size > 0; column = column->right) {
    if (column->size < best->size) best = column;
  }
  return best;
}

static Node* next_column(const Search* s) {
  Node* best = shortest_column(s->root);
  if (s->branching == FEWEST_OPTIONS) return best;
  if (best->size == 0 && best->failures < UINT32_MAX) ++best->failures;
  if (best->size <= 1) return best;
  for (Node* column = s->root->right; column != s->root; column = column->right) {
    if (column->size * (best->failures + 1ULL) < best->size * (column->failures + 1ULL))
      best = column;
  }
  return best;
}

static void search(Search* s, uint32_t depth) {
  if (s->root->right == s->root) {
    if (s->found < s->keeper->keep)
      s->keeper->write(s->keeper->context, s->found, s->chosen, depth);
    ++s->found;
    return;
  }
  Node* column = next_column(s);
  cover(column);
  for (const Node* row = column->down; row != column && s->found != s->limit; row = row->down) {
    s->chosen[depth] = row->option;
    choose(row);
    search(s, depth + 1);
    unchoose(row);
  }
  uncover(column);
}

static void link_before(Node* node, Node* next) {
  node->left = next->left;
  node->right = next;
  node->left->right = next->left = node;
}

/* `nodes` has room for the root, the heads and the 1s. Returns 0 if the problem is illegal. */
static int link_matrix(const ExactCover* p, Node* nodes) {
  const uint32_t columns = p->primary_items + p->secondary_items;
  Node* const heads = nodes + 1;
  for (Node* n = nodes; n != heads + columns; ++n) {
    *n = (Node){.left = n, .right = n, .up = n, .down = n, .column = n};
  }
  for (uint32_t c = 0; c < p->primary_items; ++c) link_before(&heads[c], nodes);

  Node* node = heads + columns;
  for (uint32_t option = 0; option < p->options; ++option) {
    Node* const first = node;
    for (uint32_t at = p->option_start[option]; at < p->option_start[option + 1]; ++at, ++node) {
      const uint32_t item = p->items[at];
      const uint32_t colour = p->colours != NULL ? p->colours[at] : 0;
      if (item >= columns || (item < p->primary_items && colour != 0)) return 0;
      Node* const column = &heads[item];
      if (column->size > 0 && column->up->option == option) return 0;

      *node = (Node){node, node, column->up, column, column, .option = option, .colour = colour};
      node->up->down = column->up = node;
      ++column->size;
      if (node != first) link_before(node, first);
    }
  }
  return 1;
}

int64_t dance(const ExactCover* problem, Branching branching, int64_t limit, const Keeper* keeper) {
  const size_t node_count = (size_t)1 + problem->primary_items + problem->secondary_items +
                            problem->option_start[problem->options];
  Search s = {.root = malloc(node_count * sizeof(Node)),
              .branching = branching,
              .chosen = malloc(((size_t)problem->primary_items + 1) * sizeof(uint32_t)),
              .limit = limit == 0 ? INT64_MAX : limit,
              .keeper = keeper};
  if (s.root == NULL || s.chosen == NULL) {
    s.found = PB_UNSUPPORTED;
  } else if (link_matrix(problem, s.root)) {
    search(&s, 0);
  } else {
    s.found = PB_ILLEGAL;
  }
  free(s.chosen);
  free(s.root);
  return s.found;
}
