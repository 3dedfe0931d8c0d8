// Correct, without the extra credit's reasons. It clears the screen first.
#include <cstdlib>
#include <iostream>
using namespace std;

// An X is 1 and an O is -1: each is the direction in which it moves.
int cells[6] = {0, 1, 1, 0, -1, -1};

bool allowed(int a, int b)
{
    if (a < 1 || a > 5 || b < 1 || b > 5)
        return false;
    return cells[b] == 0 && cells[a] * (b - a) >= 0;
}

void print()
{
    cout << endl << " 1 2 3 4 5" << endl << " ";
    for (int i = 1; i <= 5; i++)
        cout << "O X"[cells[i] + 1] << " ";
    cout << endl;
}

int main()
{
    system("clear");
    cout <<
        "\n"
        "Author: Student Seven \n"
        "Program: #6, Coin Swap \n"
        "TA: Section 3, We 1-2 \n"
        "Mar 7, 2026 \n"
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
    print();
    int count = 1;
    while (cells[1] + cells[2] != -2 || cells[4] + cells[5] != 2)
    {
        char first = 'x';
        int second = 0;
        cout << count << ". Enter source and destination: ";
        cin >> first;
        if (first == 'x')
        {
            cout << endl << "Exiting program..." << endl;
            return 0;
        }
        cin >> second;
        if (allowed(first - '0', second))
        {
            swap(cells[first - '0'], cells[second]);
            count++;
            print();
        }
        else
            cout << "Invalid move, please retry. " << endl;
    }
    cout << "Congratulations, you did it! " << endl << endl << "Exiting program ..." << endl;
}
