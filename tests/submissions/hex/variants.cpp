// One Hex program with many dialects and many bugs. Each argument turns one on; with none it is
// correct. Bugs start with "bug-". It is test equipment, and does not keep the source rules.
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <string>

using namespace std;

char **options;
int side;
char cells[400];
string names[2] = {"Player 1", "Player 2"};

bool find(const char *option) {
    for (char **given = options; *given; given++)
        if (!strcmp(*given, option)) return true;
    return false;
}
#define on(option) ([] { static const bool is = find(option); return is; }())
const char *say(const char *english, const char *turkish) { return on("turkish") ? turkish : english; }

// ---- Rules

const int STEPS[8][2] = {{0, 1}, {1, 0}, {-1, 1}, {1, -1}, {-1, 0}, {0, -1}, {1, 1}, {-1, -1}};
char other(char mark) { return mark == 'x' ? 'o' : 'x'; }
bool inside(int row, int column) { return row >= 0 && row < side && column >= 0 && column < side; }
int progress(char mark, int cell) { return (mark == 'x') != on("x-goes-down") ? cell % side : cell / side; }

bool seen[400], onPath[400];

bool search(char mark, int cell) {
    seen[cell] = true;
    bool found = progress(mark, cell) == side - 1 - on("bug-stops-short");
    for (int step = 0; step < (on("bug-eight-neighbours") ? 8 : 6) && !found; step++) {
        int row = cell / side + STEPS[step][0], column = cell % side + STEPS[step][1];
        int next = row * side + column;
        bool wraps = on("bug-wraps-on-12") && side == 12 && next >= 0 && next < 144;
        if (!(inside(row, column) || wraps) || cells[next] != mark || seen[next]) continue;
        if (on("bug-no-north-east") && step == 2) continue;
        if (on("bug-never-turns-back") && progress(mark, next) < progress(mark, cell)) continue;
        found = search(mark, next);
        if (on("bug-no-backtracking")) break;
    }
    if (on("exponential")) seen[cell] = false;
    return onPath[cell] = found;
}

bool hasWon(char mark) {
    memset(seen, 0, sizeof seen);
    memset(onPath, 0, sizeof onPath);
    if (on("bug-o-never-wins") && mark == 'o') return false;
    if (on("bug-odd-boards") && side % 2) return false;
    for (int cell = 0; cell < side * side; cell++) {
        if (cells[cell] != mark || progress(mark, cell) != 0) continue;
        if (on("bug-search-crashes") && cell == (side - 1) * side) abort();
        for (volatile bool stuck = on("bug-search-hangs") && cell == (side - 1) * side && mark == 'x'; stuck;) {}
        if (on("bug-search-runs-away") && cell == (side - 1) * side && mark == 'x') {
            for (volatile int steps = 0; steps < 1 << 30; steps = steps + 1) {}
            abort();
        }
        if (search(mark, cell)) return true;
        if (on("bug-first-start-only")) break;
    }
    return false;
}

// ---- The board

void draw(bool over = false, char winner = 0) {
    const char *empty = on("stars") ? "*" : on("dashes") ? "-" : on("boxes") ? " " : on("colour") ? "\xC2\xB7" : ".";
    string text = on("clears") ? "\033[2J\033[H" : on("header-on-prompt") ? "Board:" : "\n";
    int columns = side - on("bug-last-column-hidden");
    for (int column = 0; column < columns; column++)
        text += string(" ") + char('a' + column + (on("no-i") && column >= 8));
    for (int row = 0; row < side; row++) {
        string label = to_string(row + !on("from-zero"));
        text += "\n" + string(row, ' ') + (on("labels-right") || on("no-labels") ? "" : label + (on("dotted-labels") ? ". " : " "));
        for (int column = 0; column < columns; column++) {
            int cell = on("bug-drawn-transposed") ? column * side + row : row * side + column;
            char stone = on("bug-bottom-row-blank") && row == side - 1 ? '.' : cells[cell];
            bool capital = over && stone == winner && (onPath[cell] || on("bug-all-winners-capital"));
            if (on("bug-no-capitals") || (on("bug-part-capitals") && progress(winner, cell) == 0)) capital = false;
            if (on("bug-always-capitals")) capital = true;
            if (on("red-blue") && stone != '.') stone = stone == 'x' ? 'r' : 'b';
            string glyph = stone == '.' ? empty : string(1, capital ? stone - 32 : stone);
            if (on("colour")) glyph = "\033[3" + to_string(1 + (stone == 'x')) + "m" + glyph + "\033[0m";
            text += on("boxes") ? "[" + glyph + "]" : on("tight") ? glyph : glyph + (on("lattice") && column + 1 < side ? " - " : " ");
        }
        if (on("labels-right")) text += " " + label;
        if (on("lattice") && row + 1 < side) text += "\n   \\ / \\ / \\ / \\ / \\ / \\";
    }
    cout << text << endl;
    if (on("draws-twice")) cout << text << endl;
}

// ---- Input

void complain() {
    if (!on("silent-errors")) (on("stderr") ? cerr : cout) << say("That will not do.", "Olmaz.") << endl;
}

string line() {
    string text;
    if (!getline(cin, text)) exit(0);
    return text;
}

// Reads a number as beginners do, which floods on a word unless the stream is mended.
int number(bool mends) {
    int value = -1;
    if (cin >> value || !mends) cin.ignore(100, '\n');
    else cin.clear(), line(), value = -1;
    return value;
}

void waitForEnter() { cout << "Enter goes on", line(); }

void askSize() {
    for (int tries = 0;; tries++, complain()) {
        if (on("size-menu")) {
            for (int n = 6; n <= 12; n++) cout << n - 5 << ") " << n << "x" << n << endl;
            side = number(true) + 5;
        } else if (on("size-letters")) {
            for (int n = 6; n <= 12; n++) cout << char('a' + n - 6) << ") " << n << "x" << n << endl;
            string text = line();
            side = text.size() == 1 ? text[0] - 'a' + 6 : 0;
        } else if (on("size-pair")) {
            cout << "How large? ";
            int height = 0;
            if (sscanf(line().c_str(), "%dx%d", &side, &height) != 2 || side != height) side = 0;
        } else if (on("size-twice")) {
            cout << "Rows: ";
            side = number(true);
            cout << "Columns: ";
            if (number(true) != side) side = 0;
        } else {
            cout << (on("mute") ? "? " : say("Board size (6-12): ", "Tahta kaçlık olsun? "));
            side = number(!on("bug-size-floods") && !(on("bug-mends-once") && tries));
        }
        int low = on("bug-refuses-6") ? 7 : on("bug-takes-5") ? 5 : 6;
        if (side >= low && side <= (on("bug-takes-13") ? 19 : 12)) break;
        if (on("bug-size-checked-once") && tries && side > 0 && side < 20) break;
        if (on("exits-on-bad-size")) exit(1);
        if (on("bug-warns-and-goes-on") && side > 0 && side < 20) return complain(), void(memset(cells, '.', sizeof cells));
    }
    memset(cells, '.', sizeof cells);
    if (on("board-between")) draw();
}

bool askMode() {
    if (on("bug-never-asks-mode")) return false;
    for (;; complain()) {
        if (on("mode-letters") || on("mode-words")) {
            string two = on("mode-words") ? "friend" : "K", one = on("mode-words") ? "machine" : "B";
            cout << say("Who plays?", "Rakip kim?") << " (" << two << "/" << one << ") ";
            string text = line();
            if (text == two || text == one) return text == one;
            continue;
        }
        int two = on("mode-reversed") ? 2 : 1, one = on("mode-reversed") ? 1 : on("mode-zero") ? 0 : 2;
        if (on("mute")) cout << "? ";
        else if (on("lies")) cout << one << " for two players, " << two << " for the computer: ";
        else cout << two << say(" two players, ", " iki kişi, ") << one << say(" computer: ", " bilgisayar: ");
        int answer = number(!on("bug-mode-floods"));
        if ((answer == one && on("bug-no-computer")) || (answer == two && on("bug-no-two-players"))) continue;
        if (answer == two || answer == one) return answer == one;
    }
}

bool readMove(int &row, int &column) {
    char letter = 0, first = on("lower-case") ? 'a' : 'A', extra;
    bool read;
    if (on("two-questions")) {
        letter = line()[0];
        cout << "Row: ";
        read = sscanf(line().c_str(), "%d", &row) == 1;
    } else if (on("row-first")) {
        read = sscanf(line().c_str(), "%d %c", &row, &letter) == 2;
    } else if (on("numbers")) {
        read = sscanf(line().c_str(), "%d %d", &row, &column) == 2;
        letter = first + column - 1;
    } else if (on("stream") || on("bug-move-floods")) {
        read = bool(cin >> letter >> row);
        if (!on("bug-move-floods")) cin.clear(), line();
    } else {
        string text = line();
        read = sscanf(text.c_str(), "%c %d %c", &letter, &row, &extra) == 2;
        if (on("no-space") && text.find(' ') != string::npos) read = false;
        if (on("needs-space") && text.find(' ') != 1) read = false;
        if (on("bug-word-crashes") && text.size() > 3 && text[1] > '9') abort();
        if (on("bug-word-moves") && text.size() > 3 && text[1] > '9') letter = first, row = 1, read = true;
    }
    if (on("bug-one-digit-rows") && row > 9) row /= 10;
    row -= !on("from-zero");
    column = letter - first;
    if (on("no-i")) column = column == 8 ? -1 : column - (column > 8);
    return read;
}

void refuseMove() {
    complain();
    // Like a stray cin.get(), it takes the first character of whatever is typed.
    if (on("error-pauses")) cout << "Enter to retry", cin.get();
    if (on("error-asks") && (cout << "Once more? (j/n) ", line() != "j")) exit(0);
}

// Returns -1 when a bug throws the turn away.
int askMove(const string &name, char mark) {
    while (on("turn-menu") && (cout << "1 move, 2 resign: ", line() != "1")) {}
    bool wasTaken = false;
    for (bool again = false;; again = true, refuseMove()) {
        if (!again || !on("silent-errors")) cout << (on("mute") ? "" : name + say(", your move", ", sıra sende")) << ": ";
        int row = 0, column = 0;
        bool read = readMove(row, column);
        if (on("bug-errors-cost-turn") && !(read && inside(row, column))) return -1;
        if (!read) continue;
        if (on("bug-edges-checked-first") && wasTaken && !inside(row, column)) return -1;
        if (on("bug-row-0-costs-turn") && row == -1) return -1;
        if (on("bug-right-edge-wraps") && column == side && row >= 0 && row < side - 1) row++, column = 0;
        if (!inside(row, column) || (on("bug-last-column-refused") && column == side - 1)) continue;
        int cell = row * side + column;
        if (cells[cell] == '.' || on("bug-user-overwrites") || (on("bug-taken-checked-once") && wasTaken)) return cell;
        wasTaken = true;
        if (on("bug-o-loses-turn") && mark == 'o') return -1;
    }
}

// ---- The computer

// The new stones that a chain from one of mark's sides needs to reach each cell.
void measure(char mark, int start, int *costs) {
    for (int cell = 0; cell < side * side; cell++) costs[cell] = 99;
    for (bool improved = true; improved;) {
        improved = false;
        for (int i = 0; i < side * side; i++) {
            int cell = start ? side * side - 1 - i : i, best = progress(mark, cell) == start ? 0 : 99;
            for (int step = 0; step < 6; step++) {
                int row = cell / side + STEPS[step][0], column = cell % side + STEPS[step][1];
                if (inside(row, column)) best = min(best, costs[row * side + column]);
            }
            best += cells[cell] == '.';
            if (cells[cell] != other(mark) && best < costs[cell]) costs[cell] = best, improved = true;
        }
    }
}

int choose(char mark) {
    int costs[4][400], best = -1, bestScore = 0;
    for (int i = 0; i < 4; i++) measure(i < 2 ? mark : other(mark), i % 2 * (side - 1), costs[i]);
    for (int cell = 0; cell < side * side; cell++) {
        int own = costs[0][cell] + costs[1][cell] - 1, theirs = costs[2][cell] + costs[3][cell] - 1;
        int score = rand() % 10 + 10 * (on("bug-only-tactics") || on("bug-random") ? 0 : on("selfish") || on("bug-no-blocks") ? own : own + theirs);
        if (theirs == 1 && !on("bug-random") && !on("bug-no-blocks")) score = -1;
        if (own == 1 && !on("bug-random")) score = -2;
        if (on("bug-first-free-cell")) score = cell;
        if (cells[cell] == '.' && (best < 0 || score < bestScore)) best = cell, bestScore = score;
    }
    return best;
}

int computerMove(char mark, int turn) {
    for (volatile long i = 0; i < (on("slow") ? 100000000 : 0); i = i + 1) {}
    if (on("sleeps")) sleep(2);
    if ((on("bug-computer-crashes") && turn == 7) || (on("bug-computer-crashes-at-once"))) abort();
    for (volatile bool stuck = on("bug-computer-hangs") && turn == 7; stuck;) {}
    while (on("bug-computer-floods") && turn == 7) cout << "thinking" << endl;
    if (on("bug-computer-passes") && turn == 3) return -1;
    int cell = choose(mark);
    if (on("bug-computer-overwrites") && turn == 3) cell = strchr(cells, other(mark)) - cells;
    if (on("bug-computer-moves-twice") && turn == 3) *strchr(cells, '.') = mark;
    int row = cell / side + !on("from-zero") + on("bug-announces-wrong-row"), column = cell % side;
    char letter = 'a' + column + (on("no-i") && column >= 8);
    if (on("numbers")) cout << "I take (" << row << ", " << column + 1 << ")" << endl;
    else if (on("wordy")) cout << "My letter is " << letter << ", I think.\nAnd the machine's number for it is " << row << endl;
    else if (on("row-first")) cout << "I take row " << row << " of column " << letter << endl;
    else if (!on("bug-no-announcement")) cout << say("The computer takes ", "Hamlem: ") << letter << row << endl;
    return cell;
}

// ---- The game

void announce(const string &name, const string &loser, char mark) {
    if (on("bug-no-winner")) return;
    if (on("bug-nameless-winner")) cout << "The game is over." << endl;
    else if (on("names-the-mark")) cout << "Victory for " << char(mark - 32) << endl;
    else if (on("names-the-loser")) cout << loser << " loses." << endl;
    else cout << (on("bug-wrong-winner") ? loser : on("bug-one-winner") ? names[0] : name) << say(" wins!", " kazandı!") << endl;
}

void playRound(bool computer, bool computerFirst) {
    if (!on("board-between") && !on("bug-no-first-board")) draw();
    char mark = on("o-starts") ? 'o' : 'x';
    for (int turn = 0; memchr(cells, '.', side * side); turn++, mark = other(mark)) {
        bool isComputer = computer && turn % 2 != computerFirst;
        int cell = isComputer ? computerMove(mark, turn) : askMove(names[turn % 2], mark);
        if (cell >= 0) cells[cell] = mark;
        if (hasWon(mark)) {
            if (on("ending-pauses")) cout << "That settles it. ", waitForEnter();
            draw(true, mark);
            if (on("ending-pauses")) waitForEnter();
            announce(names[turn % 2], names[1 - turn % 2], mark);
            if (on("bug-crashes-at-end")) abort();
            if (!on("bug-plays-on")) return;
        }
        bool skips = on("bug-no-board-after-second") ? turn % 2 : on("one-board-a-round") && computer && !isComputer;
        if (!skips) draw();
        if (on("chatty")) cout << (turn % 5 == 4 ? "A fine stone." : turn % 7 == 6 ? "Who will win?" : "") << endl;
        if (on("pauses") && !isComputer) cout << "Press Enter", line();
        while (on("wants-a-password") && isComputer && (cout << "Say the word: ", line() != "onward")) {}
    }
}

void play() {
    if (on("press-enter")) cout << "HEX\nPress Enter to begin", line();
    bool computer = on("mode-first") && askMode();
    askSize();
    if (!on("mode-first")) computer = askMode();
    for (int i = 0; on("asks-names") && i < 2 - computer; i++) cout << "Name of player " << i + 1 << ": ", names[i] = line();
    while (computer && on("asks-level") && (cout << "Level: 1 easy, 2 fair, 3 hard: ", unsigned(number(true) - 1) > 2)) {}
    bool computerFirst = on("computer-first");
    if (computer && on("asks-who-starts")) cout << "Do you want to start? (y/n) ", computerFirst = line() == "n";
    if (computer) names[!computerFirst] = say("Computer", "Bilgisayar");
    playRound(computer, computerFirst);
    while (on("new-round") || (on("new-round-on-enter") && (waitForEnter(), true))) {
        memset(cells, '.', sizeof cells);
        playRound(computer, computerFirst);
    }
}

int main(int, char **arguments) {
    options = arguments;
    do play();
    while (on("restarts") || (on("replay-menu") && (cout << "1 again, 2 leave: ", number(false) != 2)));
    if (on("waits-at-end")) line();
    return on("exit-status-1");
}
