// Correct. A child process reads each move, and reports it to its parent in its exit status.
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <iostream>
#include <string>

// The move as two digits, or 0 to leave.
int askChild() {
    std::cout.flush();
    if (fork() == 0) {
        std::setvbuf(stdin, nullptr, _IONBF, 0);  // Leave later moves for later children.
        int tens, units;
        bool understood = std::scanf(" %1d %1d", &tens, &units) == 2;
        _exit(understood && tens >= 1 && tens <= 5 && units >= 1 && units <= 5 ? tens * 10 + units : 0);
    }
    int status = 0;
    wait(&status);
    return WEXITSTATUS(status);
}

std::string picture(const std::string& coins) {
    std::string text = "\n 1 2 3 4 5\n ";
    for (char coin : coins) text = text + coin + " ";
    return text + "\n";
}

std::string answer(std::string& coins, int from, int to) {
    const std::string retry = " Invalid move, please retry. \n";
    if (coins[to] != ' ') return "*** Destination square is not empty." + retry;
    if (coins[from] == (from < to ? 'O' : 'X')) return "*** You cannot move that piece that direction." + retry;
    std::swap(coins[from], coins[to]);
    return picture(coins);
}

int main() {
    std::string coins = "XX OO";
    std::cout <<
        "\n"
        "Author: Student Six \n"
        "Program: #6, Coin Swap \n"
        "TA: Section 2, Tu 9-10 \n"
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
        "Enter 0 to exit the program. \n"
              << picture(coins);
    int number = 0;
    do {
        std::cout << ++number << ". Enter source and destination: ";
        int move = askChild();
        if (move == 0) {
            std::cout << "\nExiting program...\n";
            return 0;
        }
        std::cout << answer(coins, move / 10 - 1, move % 10 - 1);
    } while (coins != "OO XX");
    std::cout << "Congratulations, you did it! \n\nExiting program ...\n";
}
