// Correct. It reads whole lines, has a longer banner and a wider margin, prints no trailing
// spaces, and sends its complaints to standard error.
#include <array>
#include <iostream>
#include <sstream>
#include <string>

using Row = std::array<char, 5>;

std::ostream& operator<<(std::ostream& out, const Row& row) {
  std::string coins = "     ";
  for (char coin : row) coins += {' ', coin};
  coins.erase(coins.find_last_not_of(' ') + 1);
  return out << "\n      1 2 3 4 5\n" << coins << std::endl;
}

int main() {
  std::cout <<
      "Authors: Student Three and Student Four\n"
      "Lab: Wednesday 1pm\n"
      "Program: #6, Coin Swap\n"
      "TA: Section 3\n"
      "System: g++ on Linux\n"
      "March 5, 2026\n"
      "\n"
      "Welcome to the coin swap puzzle.\n"
      "Make moves to solve the puzzle where the objective is to swap the\n"
      "place of the pieces on either side of the board. X can only move\n"
      "to the right into an empty square, or can jump to the right over\n"
      "an O into an empty square. Conversely O can only move to the left\n"
      "into an empty square, or can jump to the left over an X into an\n"
      "empty square.\n"
      "\n"
      "For each move enter the source (1..5) and destination (1..5).\n"
      "Enter 0 to exit the program.\n";
  Row row{'X', 'X', ' ', 'O', 'O'};
  std::cout << row;
  for (int asked = 1; row != Row{'O', 'O', ' ', 'X', 'X'}; ++asked) {
    std::cout << asked << ". Enter source and destination: ";
    std::string line;
    if (!std::getline(std::cin, line) || line == "x" || line == "0") {
      std::cout << "\nExiting program...\n";
      return 0;
    }
    unsigned source = 0, target = 0;
    std::istringstream(line) >> source >> target;
    std::string complaint;
    if (--source >= row.size() || --target >= row.size()) {
      complaint = "Squares run from 1 to 5.";
    } else if (source != target && row[source] == (target < source ? 'X' : 'O')) {
      complaint = "You cannot move that piece that direction.";
    } else if (row[target] != ' ') {
      complaint = "Destination square is not empty.";
    } else {
      std::swap(row[source], row[target]);
      std::cout << row;
      continue;
    }
    std::cerr << "*** " << complaint << " Invalid move, please retry.\n";
  }
  std::cout << "Congratulations, you did it!\n\nExiting program ...\n";
}
