/* Asks for names and gives their lengths, until it is told "bye". */
#include <stdio.h>
#include <string.h>

int greet(void) {
    char name[9000];
    for (;;) {
        printf("Name: ");
        if (!fgets(name, sizeof name, stdin)) return 1;
        name[strcspn(name, "\n")] = 0;
        if (strcmp(name, "bye") == 0) break;
        printf("That has %zu letters.\n", strlen(name));
    }
    puts("Goodbye!");
    return 0;
}

#ifndef NO_MAIN
int main(void) { return greet(); }
#endif
