//! Every run gets the same clock, entropy, addresses and environment.

use assert_cmd::Command;
use predicates::str::contains;

use crate::greeter;
use crate::support::{PLAYGRADE, example};

const CHANCE: &str = r#"
#include <chrono>
#include <fstream>
#include <iostream>
#include <random>
#include <sys/auxv.h>
#include <sys/random.h>
#include <sys/time.h>
#include <thread>
#include <unistd.h>
using namespace std;
using namespace std::chrono;
long leftovers() { long junk[4000], sum = 0; for (long word : junk) sum = sum * 31 + word; return sum; }
int main() {
    long drawn = 0, read = 0;
    getrandom(&drawn, sizeof drawn, 0);
    ifstream("/dev/urandom").read((char *)&read, sizeof read);
    timeval now;
    gettimeofday(&now, nullptr);
    random_device device;
    auto began = steady_clock::now();
    this_thread::sleep_for(seconds(100));
    cout << "slept " << duration_cast<seconds>(steady_clock::now() - began).count() << "\n"
         << "varies " << (device() != device()) << "\n"
         << time(nullptr) << ' ' << now.tv_usec << ' ' << clock() << ' ' << system_clock::now().time_since_epoch().count() << "\n"
         << device() << ' ' << drawn << ' ' << read << ' ' << getpid() << ' ' << *(long *)getauxval(AT_RANDOM) << "\n";
#ifdef ADDRESSES
    cout << &drawn << ' ' << new int << ' ' << (void *)&leftovers << ' ' << leftovers() << "\n";
#endif
}
"#;

#[test]
fn a_program_made_of_chance_prints_the_same_each_time() {
    let project = greeter::project("");
    let addresses = if playgrade::sandbox::can_pin_addresses() {
        "#define ADDRESSES"
    } else {
        ""
    };
    project.write("chance.cpp", format!("{addresses}{CHANCE}"));
    let replay = |noise: &str| {
        let mut command = project.playgrade();
        command
            .args(["replay", "greeter", "chance.cpp"])
            .env("NOISE", noise);
        let shown = command
            .assert()
            .success()
            .stdout(contains("slept 100\nvaries 1\n"));
        String::from_utf8_lossy(&shown.get_output().stdout).into_owned()
    };
    assert_eq!(replay("short"), replay(&"long".repeat(100)));
}

#[test]
fn the_command_in_a_report_shows_the_fault_again() {
    let project = greeter::project("");
    greeter::record(&project, "odd", "-it's $HOME\n");
    project.write(
        "my lab.c",
        greeter::after("srand(time(0));")
            .replace("strlen(name));", "name[0] == '-' ? rand() : strlen(name));"),
    );
    let graded = project.check("greeter", "my lab.c");
    let finding = &graded.criterion("output")["findings"][0];
    let command = finding["replay"]
        .as_str()
        .unwrap()
        .replacen("playgrade", PLAYGRADE, 1);
    let printed = finding["dialogue"][1]["output"].as_str().unwrap();
    Command::from_std(project.command("sh"))
        .args(["-c", &command])
        .assert()
        .success()
        .stdout(contains(format!("Name: -it's $HOME\n{printed}")));
}

#[test]
fn a_thousand_replays_on_busy_cores_are_identical() {
    use playgrade::dialogue::Program;
    let project = greeter::project("");
    Command::from_std(project.command("g++"))
        .arg(example("coinswap/correct.cpp"))
        .assert()
        .success();
    let program = Program::trusted(project.path("a.out"), &[""; 0]).unwrap();
    let lines = [
        "2 3", "3 4", "4 2", "5 4", "3 5", "1 3", "3 2", "2 1", "4 2", "3 4",
    ]
    .map(String::from);
    let expected = program.replay(&lines).unwrap();
    assert_eq!(expected.len(), 11);
    std::thread::scope(|scope| {
        for _ in 0..10 {
            scope.spawn(|| {
                (0..100).for_each(|_| assert_eq!(program.replay(&lines).unwrap(), expected))
            });
        }
    });
}
