/* Knuth's Algorithm X with dancing links: take the primary item with the fewest options left, and
 * try each of them.
 *
 * Node i stands for problem->items[i], so an option's nodes are neighbours. Each item has a
 * circular list of its nodes, whose head comes after all those. An unlinked node keeps its own
 * links, which is all it needs to go back in, so long as changes are undone in reverse order. */
#include <puzzlebench/exact_cover.h>
#include <stdlib.h>
#include <string.h>

typedef struct Node {
  uint32_t up, down, option, colour;
} Node;

typedef struct Item {
  uint32_t length; /* of its list */
  uint32_t covers; /* above 1 where options share a colour */
} Item;

typedef struct Search {
  const ExactCover* problem;
  Node* nodes;
  Item* items;
  uint32_t first_head;
  uint32_t* solution; /* how many options, then their numbers */
  int64_t found, limit, keep;
  uint32_t* kept;
} Search;

/* Returns 0 if the problem is illegal. */
static int link_nodes(Search* s) {
  const ExactCover* p = s->problem;
  const uint32_t items = p->primary_items + p->secondary_items;
  for (uint32_t head = s->first_head; head < s->first_head + items; ++head) {
    s->nodes[head].up = s->nodes[head].down = head;
  }
  for (uint32_t option = 0; option < p->options; ++option) {
    for (uint32_t n = p->option_start[option]; n < p->option_start[option + 1]; ++n) {
      const uint32_t item = p->items[n], colour = p->colours ? p->colours[n] : 0;
      if (item >= items || (item < p->primary_items && colour != 0)) return 0;
      const uint32_t head = s->first_head + item, last = s->nodes[head].up;
      if (last != head && s->nodes[last].option == option) return 0;
      s->nodes[n] = (Node){last, head, option, colour};
      s->nodes[last].down = s->nodes[head].up = n;
      ++s->items[item].length;
    }
  }
  return 1;
}

/* Takes a node's option out of the lists of its other items. */
static void hide(Search* s, uint32_t node) {
  const uint32_t* start = &s->problem->option_start[s->nodes[node].option];
  for (uint32_t n = start[0]; n < start[1]; ++n) {
    if (n == node) continue;
    s->nodes[s->nodes[n].up].down = s->nodes[n].down;
    s->nodes[s->nodes[n].down].up = s->nodes[n].up;
    --s->items[s->problem->items[n]].length;
  }
}

static void unhide(Search* s, uint32_t node) {
  const uint32_t* start = &s->problem->option_start[s->nodes[node].option];
  for (uint32_t n = start[0]; n < start[1]; ++n) {
    if (n == node) continue;
    s->nodes[s->nodes[n].up].down = s->nodes[s->nodes[n].down].up = n;
    ++s->items[s->problem->items[n]].length;
  }
}

/* Hides the options that clash with this use of the item. Only its first cover has any to hide. */
static void cover(Search* s, uint32_t item, uint32_t colour) {
  if (s->items[item].covers++ > 0) return;
  const uint32_t head = s->first_head + item;
  for (uint32_t n = s->nodes[head].down; n != head; n = s->nodes[n].down) {
    if (colour == 0 || s->nodes[n].colour != colour) hide(s, n);
  }
}

static void uncover(Search* s, uint32_t item, uint32_t colour) {
  if (--s->items[item].covers > 0) return;
  const uint32_t head = s->first_head + item;
  for (uint32_t n = s->nodes[head].up; n != head; n = s->nodes[n].up) {
    if (colour == 0 || s->nodes[n].colour != colour) unhide(s, n);
  }
}

/* Returns primary_items if all are covered. */
static uint32_t choose_item(const Search* s) {
  uint32_t best = s->problem->primary_items, fewest = UINT32_MAX;
  for (uint32_t item = 0; item < s->problem->primary_items && fewest > 0; ++item) {
    if (s->items[item].covers > 0 || s->items[item].length >= fewest) continue;
    best = item;
    fewest = s->items[item].length;
  }
  return best;
}

static void search(Search* s, uint32_t depth) {
  const ExactCover* p = s->problem;
  const uint32_t item = choose_item(s);
  if (item == p->primary_items) {
    if (s->found < s->keep) {
      s->solution[0] = depth;
      memcpy(s->kept + s->found * (p->primary_items + 1), s->solution,
             (depth + 1) * sizeof(uint32_t));
    }
    ++s->found;
    return;
  }
  cover(s, item, 0);
  const uint32_t head = s->first_head + item;
  for (uint32_t n = s->nodes[head].down; n != head && s->found < s->limit; n = s->nodes[n].down) {
    const uint32_t option = s->nodes[n].option;
    const uint32_t begin = p->option_start[option], end = p->option_start[option + 1];
    s->solution[depth + 1] = option;
    for (uint32_t i = begin; i < end; ++i) cover(s, p->items[i], s->nodes[i].colour);
    search(s, depth + 1);
    for (uint32_t i = end; i-- > begin;) uncover(s, p->items[i], s->nodes[i].colour);
  }
  uncover(s, item, 0);
}

PB_EXPORT int64_t SolveExactCover(const ExactCover* problem, int64_t limit, uint32_t* solutions,
                                  int64_t keep) {
  /* One spare, since calloc may answer a size of 0 with null. */
  const size_t items = (size_t)problem->primary_items + problem->secondary_items + 1;
  const uint32_t first_head = problem->option_start[problem->options];
  Search s = {.problem = problem,
              .nodes = calloc(first_head + items, sizeof(Node)),
              .items = calloc(items, sizeof(Item)),
              .first_head = first_head,
              .solution = calloc(items, sizeof(uint32_t)),
              .limit = limit == 0 ? INT64_MAX : limit,
              .keep = keep,
              .kept = solutions};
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
