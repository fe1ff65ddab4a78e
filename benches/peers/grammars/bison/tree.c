/* What the harness needs from C beside the parsers. */
#include <time.h>

#include "tree.h"

void free_tree(Node *tree) {
  while (tree) {
    Node *next = tree->next;
    free_tree(tree->children);
    free(tree);
    tree = next;
  }
}

double cpu_seconds(void) { return (double)clock() / CLOCKS_PER_SEC; }
