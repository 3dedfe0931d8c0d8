// Hex, for two players or against the computer.
// x joins the left and right sides, and o joins the top and bottom.
#include <iostream>
#include <sstream>
#include <string>

using namespace std;

const int MIN_SIZE = 6;
const int MAX_SIZE = 12;
const int FAR = 1000;  // more stones than any path needs
const int STEPS[6][2] = {{0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}, {1, 0}};

typedef char Board[MAX_SIZE][MAX_SIZE];
typedef int Costs[MAX_SIZE][MAX_SIZE];

bool onBoard(int size, int row, int column) {
    return row >= 0 && row < size && column >= 0 && column < size;
}

char opponent(char mark) {
    return mark == 'x' ? 'o' : 'x';
}

void draw(Board board, int size) {
    cout << "\n  ";
    for (int column = 0; column < size; column++)
        cout << ' ' << char('a' + column);
    cout << '\n';
    for (int row = 0; row < size; row++) {
        cout << row + 1 << string(row + (row < 9 ? 1 : 0), ' ');
        for (int column = 0; column < size; column++)
            cout << ' ' << board[row][column];
        cout << '\n';
    }
}

// Finds for each cell how many new stones a chain needs to reach it from one of mark's sides.
// `side` is 0 for the first side and size - 1 for the other.
void measure(Board board, int size, char mark, int side, Costs costs) {
    for (int row = 0; row < size; row++)
        for (int column = 0; column < size; column++)
            costs[row][column] = FAR;
    for (bool improved = true; improved;) {
        improved = false;
        for (int cell = 0; cell < size * size; cell++) {
            int index = side == 0 ? cell : size * size - 1 - cell;
            int row = index / size, column = index % size;
            if (board[row][column] == opponent(mark))
                continue;
            int best = (mark == 'x' ? column : row) == side ? 0 : FAR;
            for (int step = 0; step < 6; step++) {
                int r = row + STEPS[step][0], c = column + STEPS[step][1];
                if (onBoard(size, r, c) && costs[r][c] < best)
                    best = costs[r][c];
            }
            best += board[row][column] == '.';
            if (best < costs[row][column]) {
                costs[row][column] = best;
                improved = true;
            }
        }
    }
}

// Finds for each cell how many new stones mark needs for a winning chain through it.
void measureChains(Board board, int size, char mark, Costs costs) {
    Costs back;
    measure(board, size, mark, 0, costs);
    measure(board, size, mark, size - 1, back);
    for (int row = 0; row < size; row++)
        for (int column = 0; column < size; column++)
            costs[row][column] += back[row][column] - (board[row][column] == '.');
}

// Capitalises the winning group, and says whether there is one.
bool markWin(Board board, int size, char mark) {
    Costs costs;
    bool won = false;
    measureChains(board, size, mark, costs);
    for (int row = 0; row < size; row++) {
        for (int column = 0; column < size; column++) {
            if (costs[row][column] == 0) {
                board[row][column] = mark - 'a' + 'A';
                won = true;
            }
        }
    }
    return won;
}

// Wins if it can, blocks if it must, and otherwise plays where both sides' best chains cross.
void chooseMove(Board board, int size, int &bestRow, int &bestColumn) {
    Costs own, theirs;
    measureChains(board, size, 'x', own);
    measureChains(board, size, 'o', theirs);
    int best = 100 * FAR;
    for (int row = 0; row < size; row++) {
        for (int column = 0; column < size; column++) {
            int offCentre = (2 * row - size) * (2 * row - size) + (2 * column - size) * (2 * column - size);
            int score = 10 * (own[row][column] + theirs[row][column]) + offCentre / 30;
            if (theirs[row][column] == 1)
                score = 1;
            if (own[row][column] == 1)
                score = 0;
            if (board[row][column] == '.' && score < best) {
                best = score;
                bestRow = row;
                bestColumn = column;
            }
        }
    }
}

// Asks until the answer is a number in the range. Returns 0 at the end of input.
int askNumber(const string &question, int low, int high) {
    string line;
    while (cout << question && getline(cin, line)) {
        int number;
        if (istringstream(line) >> number && number >= low && number <= high)
            return number;
        cout << "Please type a number from " << low << " to " << high << ".\n";
    }
    return 0;
}

// Asks until the move is legal. Returns false at the end of input.
bool askMove(Board board, int size, char mark, int &row, int &column) {
    string line;
    while (cout << "Move for " << mark << ": " && getline(cin, line)) {
        char letter;
        if (istringstream(line) >> letter >> row) {
            column = letter - (letter >= 'a' ? 'a' : 'A');
            row--;
            if (onBoard(size, row, column) && board[row][column] == '.')
                return true;
        }
        cout << "Please name an empty cell, such as B 7.\n";
    }
    return false;
}

int main() {
    int size = askNumber("Board size (6 to 12): ", MIN_SIZE, MAX_SIZE);
    bool againstComputer = askNumber("1 for two players, 2 to play the computer: ", 1, 2) == 2;
    Board board;
    for (int row = 0; row < size; row++)
        for (int column = 0; column < size; column++)
            board[row][column] = '.';
    draw(board, size);

    // A full board always holds a winner, so there are no draws.
    for (char mark = againstComputer ? 'o' : 'x';; mark = opponent(mark)) {
        int row, column;
        if (againstComputer && mark == 'x') {
            chooseMove(board, size, row, column);
            cout << "The computer plays " << char('A' + column) << ' ' << row + 1 << '\n';
        } else if (!askMove(board, size, mark, row, column)) {
            return 0;
        }
        board[row][column] = mark;
        bool won = markWin(board, size, mark);
        draw(board, size);
        if (won) {
            cout << "The winner is " << mark << ".\n";
            return 0;
        }
    }
}
