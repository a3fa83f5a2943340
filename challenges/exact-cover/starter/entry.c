/* Knuth's Algorithm X with dancing links: take the primary
 * item with the fewest options left, and try each of them.
 *
 * Node i stands for problem->items[i], so an option's nodes
 * are neighbours. Each item has a circular list of its
 * nodes, whose head comes after all those. An unlinked node
 * keeps its own links, which is all it needs to go back in,
 * so long as changes are undone in reverse order. */
#include <puzzlebench/exact_cover.h>
#include <stdlib.h>
#include <string.h>

typedef struct Node {
  uint32_t up, down, option, colour;
} Node;

typedef struct Item {
  uint32_t length; /* of its list */
  uint32_t covers; /* above 1 if options share a colour */
} Item;

typedef struct Search {
  const ExactCover* problem;
  Node* nodes;
  Item* items;
  uint32_t first_head;
  uint32_t* solution; /* how many options, then which */
  int64_t found, limit, keep;
  uint32_t* kept;
} Search;

/* Puts node n at the end of its item's list. Returns 0 if
 * the option may not have such a node. */
static int link_node(Search* s, uint32_t option,
                     uint32_t n) {
  const ExactCover* p = s->problem;
  const uint32_t item = p->items[n];
  const uint32_t colour = p->colours ? p->colours[n] : 0;
  const uint32_t head = s->first_head + item;
  uint32_t last;
  if (item >= p->primary_items + p->secondary_items) {
    return 0;
  }
  if (item < p->primary_items && colour != 0) return 0;
  last = s->nodes[head].up;
  if (last != head && s->nodes[last].option == option) {
    return 0;
  }
  s->nodes[n].up = last;
  s->nodes[n].down = head;
  s->nodes[n].option = option;
  s->nodes[n].colour = colour;
  s->nodes[last].down = s->nodes[head].up = n;
  ++s->items[item].length;
  return 1;
}

/* Returns 0 if the problem is illegal. */
static int link_nodes(Search* s) {
  const ExactCover* p = s->problem;
  const uint32_t items =
      p->primary_items + p->secondary_items;
  uint32_t item, option, n;
  for (item = 0; item < items; ++item) {
    const uint32_t head = s->first_head + item;
    s->nodes[head].up = s->nodes[head].down = head;
  }
  for (option = 0; option < p->options; ++option) {
    const uint32_t* start = &p->option_start[option];
    for (n = start[0]; n < start[1]; ++n) {
      if (!link_node(s, option, n)) return 0;
    }
  }
  return 1;
}

/* Takes a node's option out of the lists of its other
 * items. */
static void hide(Search* s, uint32_t node) {
  const uint32_t option = s->nodes[node].option;
  const uint32_t* start = &s->problem->option_start[option];
  uint32_t n;
  for (n = start[0]; n < start[1]; ++n) {
    if (n == node) continue;
    s->nodes[s->nodes[n].up].down = s->nodes[n].down;
    s->nodes[s->nodes[n].down].up = s->nodes[n].up;
    --s->items[s->problem->items[n]].length;
  }
}

static void unhide(Search* s, uint32_t node) {
  const uint32_t option = s->nodes[node].option;
  const uint32_t* start = &s->problem->option_start[option];
  uint32_t n;
  for (n = start[0]; n < start[1]; ++n) {
    if (n == node) continue;
    s->nodes[s->nodes[n].up].down = n;
    s->nodes[s->nodes[n].down].up = n;
    ++s->items[s->problem->items[n]].length;
  }
}

/* Hides the options that clash with this use of the item.
 * Only its first cover has any to hide. */
static void cover(Search* s, uint32_t item,
                  uint32_t colour) {
  const Node* nodes = s->nodes;
  const uint32_t head = s->first_head + item;
  uint32_t n;
  if (s->items[item].covers++ > 0) return;
  for (n = nodes[head].down; n != head; n = nodes[n].down) {
    if (colour != 0 && nodes[n].colour == colour) continue;
    hide(s, n);
  }
}

static void uncover(Search* s, uint32_t item,
                    uint32_t colour) {
  const Node* nodes = s->nodes;
  const uint32_t head = s->first_head + item;
  uint32_t n;
  if (--s->items[item].covers > 0) return;
  for (n = nodes[head].up; n != head; n = nodes[n].up) {
    if (colour != 0 && nodes[n].colour == colour) continue;
    unhide(s, n);
  }
}

static void cover_option(Search* s, uint32_t option) {
  const uint32_t* start = &s->problem->option_start[option];
  uint32_t n;
  for (n = start[0]; n < start[1]; ++n) {
    cover(s, s->problem->items[n], s->nodes[n].colour);
  }
}

static void uncover_option(Search* s, uint32_t option) {
  const uint32_t* start = &s->problem->option_start[option];
  uint32_t n;
  for (n = start[1]; n-- > start[0];) {
    uncover(s, s->problem->items[n], s->nodes[n].colour);
  }
}

/* Returns primary_items if all are covered. */
static uint32_t choose_item(const Search* s) {
  const uint32_t items = s->problem->primary_items;
  uint32_t best = items, fewest = UINT32_MAX, item;
  for (item = 0; item < items && fewest > 0; ++item) {
    if (s->items[item].covers > 0) continue;
    if (s->items[item].length >= fewest) continue;
    best = item;
    fewest = s->items[item].length;
  }
  return best;
}

static void record_solution(Search* s, uint32_t depth) {
  const size_t words = s->problem->primary_items + 1;
  if (s->found < s->keep) {
    s->solution[0] = depth;
    memcpy(s->kept + s->found * words, s->solution,
           (depth + 1) * sizeof(uint32_t));
  }
  ++s->found;
}

static void search(Search* s, uint32_t depth) {
  const uint32_t item = choose_item(s);
  const uint32_t head = s->first_head + item;
  uint32_t n;
  if (item == s->problem->primary_items) {
    record_solution(s, depth);
    return;
  }
  cover(s, item, 0);
  n = s->nodes[head].down;
  while (n != head && s->found < s->limit) {
    const uint32_t option = s->nodes[n].option;
    s->solution[depth + 1] = option;
    cover_option(s, option);
    search(s, depth + 1);
    uncover_option(s, option);
    n = s->nodes[n].down;
  }
  uncover(s, item, 0);
}

PB_EXPORT int64_t SolveExactCover(const ExactCover* problem,
                                  int64_t limit,
                                  uint32_t* solutions,
                                  int64_t keep) {
  /* One is spare, since calloc may answer a size of 0 with
   * null. */
  const size_t items = (size_t)problem->primary_items +
                       problem->secondary_items + 1;
  Search s = {0};
  s.problem = problem;
  s.first_head = problem->option_start[problem->options];
  s.nodes = calloc(s.first_head + items, sizeof(Node));
  s.items = calloc(items, sizeof(Item));
  s.solution = calloc(items, sizeof(uint32_t));
  s.limit = limit == 0 ? INT64_MAX : limit;
  s.keep = keep;
  s.kept = solutions;
  if (!s.nodes || !s.items || !s.solution) {
    s.found = PB_UNSUPPORTED;
  } else if (!link_nodes(&s)) {
    s.found = PB_ILLEGAL;
  } else {
    search(&s, 0);
  }
  free(s.nodes);
  free(s.items);
  free(s.solution);
  return s.found;
}
