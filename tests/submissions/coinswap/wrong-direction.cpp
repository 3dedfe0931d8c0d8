// Coin Swap: get the two X coins and the two O coins past each other.
// This one has a bug: nothing stops an O from moving right.
#include <iostream>
#include <string>
using namespace std;

const char Opening[] =
    "\n"
    "Author: Student One \n"
    "Program: #6, Coin Swap \n"
    "TA: Section 1, Mo 2-3 \n"
    "Mar 3, 2026 \n"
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

void draw(const string& board) {
    cout << "\n 1 2 3 4 5\n ";
    for (char square : board) cout << square << ' ';
    cout << "\n";
}

// Says why, if the move breaks a rule.
bool moveNotValid(const string& board, int from, int to) {
    bool backward = false;
    if (board[from] == 'X' && to < from) backward = true;
    bool occupied = board[to] != ' ';

    if (backward) cout << "*** You cannot move that piece that direction. ";
    else if (occupied) cout << "*** Destination square is not empty. ";
    return backward || occupied;
}

int main() {
    string board = "XX OO";
    int turn = 1;
    cout << Opening;
    draw(board);
    while (board != "OO XX") {
        cout << turn << ". Enter source and destination: ";
        int from, to;
        if (!(cin >> from) || from == 0 || !(cin >> to)) {
            cout << "\nExiting program...\n";
            return 0;
        }
        bool onBoard = from >= 1 && from <= 5 && to >= 1 && to <= 5;
        if (!onBoard || moveNotValid(board, from - 1, to - 1)) {
            cout << "Invalid move, please retry. \n";
            continue;
        }
        swap(board[from - 1], board[to - 1]);
        turn++;
        draw(board);
    }
    cout << "Congratulations, you did it! \n\nExiting program ...\n";
}
