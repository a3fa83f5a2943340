/* The plain entries share one search, in backtrack.c. It puts each unused number in each empty cell
 * in turn. They differ in the order of the cells, and in how soon they look at a sum. */
#ifndef METHOD_H
#define METHOD_H

typedef struct Method {
  /* Writes the cells' places in a row-major grid, in the order in which to fill them. */
  void (*order_cells)(int order, int* cells);

  /* Whether such a line is checked as soon as it is full, and not only in the finished square. */
  int checks_rows;
  int checks_columns;
  int checks_diagonals;

  /* With more empty cells than this, it would not finish. */
  int most_empty;
} Method;

extern const Method method;

void reading_order(int order, int* cells);

#endif
