#include "rules.h"

bool solved(const Puzzle& puzzle) { return puzzle.squares == "OO XX"; }

const char* tryMove(Puzzle& puzzle, int source, int destination) {
    if (source < 0 || source > 4 || destination < 0 || destination > 4) return "That is off the board.";
    char &from = puzzle.squares[source], &to = puzzle.squares[destination];
    if ((from == 'X' && destination < source) || (from == 'O' && destination > source))
        return "You cannot move that piece that direction.";
    if (to != ' ') return "Destination square is not empty.";
    std::swap(from, to);
    ++puzzle.moves;
    return nullptr;
}
