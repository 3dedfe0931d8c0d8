// Correct, with rules.cpp. The folder also holds a stale copy of the rules, a test with its own
// `main`, and a makefile that would start the game.
#include <iostream>

#include "rules.h"

static void display(const Puzzle& puzzle) {
    std::cout << "\n 1 2 3 4 5\n ";
    for (int i = 0; i < 5; ++i) std::cout << puzzle.squares[i] << ' ';
    std::cout << '\n';
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cout <<
        "\n"
        "Author: Student Eight \n"
        "Program: #6, Coin Swap \n"
        "TA: Section 1, Mo 2-3 \n"
        "Mar 8, 2026 \n"
        "\n"
        "Welcome to the coin swap puzzle. \n"
        "Make moves to solve the puzzle where the objective is to swap the \n"
        "place of the pieces on either side of the board. X can only move \n"
        "to the right into an empty square, or can jump to the right over \n"
        "an O into an empty square. Conversely O can only move to the left \n"
        "into an empty square, or can jump to the left over an X into an \n"
        "empty square. \n"
        " \n"
        "For each move enter the source (1..5) and destination (1..5). \n"
        "Enter 0 to exit the program. \n";
    Puzzle puzzle;
    display(puzzle);
    while (!solved(puzzle)) {
        std::cout << puzzle.moves + 1 << ". Enter source and destination: ";
        int source = 0, destination = 0;
        if (!(std::cin >> source) || source == 0 || !(std::cin >> destination)) {
            std::cout << "\nExiting program...\n";
            return 0;
        }
        if (const char* reason = tryMove(puzzle, source - 1, destination - 1)) {
            std::cout << "*** " << reason << " Invalid move, please retry. \n";
        } else {
            display(puzzle);
        }
    }
    std::cout << "Congratulations, you did it! \n\nExiting program ...\n";
}
