#ifndef RULES_H
#define RULES_H

#include <string>

struct Puzzle {
    std::string squares = "XX OO";
    int moves = 0;
};

bool solved(const Puzzle& puzzle);

// Makes the move and returns null, or returns the reason not to.
const char* tryMove(Puzzle& puzzle, int source, int destination);

#endif
