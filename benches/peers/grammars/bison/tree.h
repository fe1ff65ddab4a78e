/* The tree that both C parsers build: one allocation a node, with text borrowed from the input. */
#pragma once
#include <stddef.h>
#include <stdlib.h>

typedef struct { const char *start; size_t length; } Text;
typedef struct Node { char kind; Text text; struct Node *children, *next; } Node;
typedef struct { Node *first, *last; } List;

#define NO_TEXT ((Text){"", 0})
#define NO_NODES ((List){NULL, NULL})

static inline Node *node(char kind, Text text, Node *children) {
  Node *made = malloc(sizeof *made);
  if (!made) abort();
  *made = (Node){kind, text, children, NULL};
  return made;
}

static inline Node *pair(Node *first, Node *second) {
  first->next = second;
  return first;
}

static inline List append(List list, Node *last) {
  if (!list.first) return (List){last, last};
  list.last->next = last;
  return (List){list.first, last};
}

static inline int is_digit(char c) { return c >= '0' && c <= '9'; }
static inline int is_space(char c) { return c == ' ' || c == '\n' || c == '\t' || c == '\r'; }
