/* Correct, in C. It follows the puzzle's full rules, counts refused moves, names an occupied
   square before a wrong direction, and never flushes its prompt. */
#include <stdio.h>
#include <string.h>

static char row[] = "XX OO";

static const char *objection(int from, int to)
{
    int forward, distance;
    if (from < 0 || from > 4 || to < 0 || to > 4)
        return "No such square.";
    if (row[to] != ' ')
        return "Destination square is not empty.";
    if (row[from] == ' ')
        return "Nothing to move.";
    forward = row[from] == 'X' ? 1 : -1;
    distance = (to - from) * forward;
    if (distance < 0)
        return "You cannot move that piece that direction.";
    if (distance > 2 || (distance == 2 && row[from + forward] == row[from]))
        return "That is neither a step nor a jump.";
    return NULL;
}

static void show(void)
{
    printf("\n 1 2 3 4 5\n %c %c %c %c %c \n", row[0], row[1], row[2], row[3], row[4]);
}

int main(void)
{
    int attempt, from, to;
    printf(
        "\n"
        "Author: Student Two \n"
        "Program: #6, Coin Swap \n"
        "TA: Section 2, Tu 9-10 \n"
        "2026-03-04 \n"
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
        "Enter 0 to exit the program. \n");
    show();
    for (attempt = 1; strcmp(row, "OO XX") != 0; attempt++) {
        const char *why;
        printf("%d. Enter source and destination: ", attempt);
        if (scanf("%d", &from) != 1 || from == 0 || scanf("%d", &to) != 1) {
            puts("\nExiting program...");
            return 0;
        }
        why = objection(--from, --to);
        if (why) {
            printf("*** %s Invalid move, please retry. \n", why);
        } else {
            row[to] = row[from];
            row[from] = ' ';
            show();
        }
    }
    puts("Congratulations, you did it! \n\nExiting program ...");
    return 0;
}
