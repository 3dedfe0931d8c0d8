// Correct. It never blocks in a read: it polls the keyboard, and takes one character at a time.
#include <poll.h>
#include <unistd.h>

#include <cstdlib>
#include <iostream>

// The coins' places, from 1 to 5. The first two coins are the Xs.
int place[4] = {1, 2, 4, 5};

int coinOn(int square) {
    for (int coin = 0; coin < 4; coin++)
        if (place[coin] == square) return coin;
    return -1;
}

int nextSquare() {
    pollfd keyboard = {STDIN_FILENO, POLLIN, 0};
    std::cout.flush();
    for (;;) {
        if (poll(&keyboard, 1, 20) == 0) continue;
        char key;
        if (read(STDIN_FILENO, &key, 1) != 1 || key == 'x' || key == '0') {
            std::cout << "\nExiting program...\n";
            std::exit(0);
        }
        if (key >= '1' && key <= '5') return key - '0';
    }
}

void paint() {
    std::cout << "\n 1 2 3 4 5\n";
    for (int square = 1; square <= 5; square++) std::cout << ' ' << " XXOO"[coinOn(square) + 1];
    std::cout << " \n";
}

int main() {
    std::cout <<
        "\n"
        "Author: Student Five \n"
        "Program: #6, Coin Swap \n"
        "TA: Section 1, Mo 2-3 \n"
        "Mar 6, 2026 \n"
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
    paint();
    int made = 0;
    while (place[0] + place[1] != 9 || place[2] + place[3] != 3) {
        std::cout << made + 1 << ". Enter source and destination: ";
        int from = nextSquare(), to = nextSquare(), coin = coinOn(from);
        if (coin >= 0 && (coin < 2 ? to < from : to > from)) {
            std::cout << "*** You cannot move that piece that direction. Invalid move, please retry. \n";
        } else if (coinOn(to) >= 0) {
            std::cout << "*** Destination square is not empty. Invalid move, please retry. \n";
        } else {
            if (coin >= 0) place[coin] = to;
            made++;
            paint();
        }
    }
    std::cout << "Congratulations, you did it! \n\nExiting program ...\n";
}
