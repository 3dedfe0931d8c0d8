// The student's own test, with a second `main`.
#include <iostream>

#include "rules.h"

int main() {
    Puzzle puzzle;
    std::cout << (tryMove(puzzle, 1, 2) == nullptr && !solved(puzzle) ? "ok\n" : "broken\n");
}
