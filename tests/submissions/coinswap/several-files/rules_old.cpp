// A first attempt, left behind. It defines `solved` again, and knows no rules.
#include "rules.h"

bool solved(const Puzzle& puzzle) { return puzzle.squares[0] == 'O'; }

const char* tryMove(Puzzle& puzzle, int source, int destination) {
    std::swap(puzzle.squares.at(source), puzzle.squares.at(destination));
    return nullptr;
}
