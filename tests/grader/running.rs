//! Every way of waiting for input is seen, and ordinary habits keep working.

use predicates::str::contains;

use crate::greeter::{self, after, changed, check, summary};

#[test]
fn each_way_of_waiting_for_a_line_is_seen() {
    let project = greeter::project("");
    let ways = [
        "struct pollfd p = {0, POLLIN}; poll(&p, 1, -1);",
        "struct pollfd p = {0, POLLIN}; while (!poll(&p, 1, 20)) {}",
        "struct pollfd p = {0, POLLIN}; while (!poll(&p, 1, 0)) {}",
        "fd_set s; FD_ZERO(&s); FD_SET(0, &s); select(1, &s, 0, 0, 0);",
        "int e = epoll_create1(0); struct epoll_event v = {EPOLLIN}; epoll_ctl(e, EPOLL_CTL_ADD, 0, &v); epoll_wait(e, &v, 1, -1);",
        "int n = 0; while (!n) { ioctl(0, FIONREAD, &n); usleep(1000); }",
        "int c; fcntl(0, F_SETFL, O_NONBLOCK); while ((c = getchar()) == EOF) clearerr(stdin); ungetc(c, stdin);",
        r#"freopen("/dev/tty", "r", stdin);"#,
        "struct termios t; tcgetattr(0, &t); t.c_lflag = ECHO; tcsetattr(0, TCSANOW, &t); setbuf(stdin, 0);",
    ];
    for way in ways {
        let program = after("").replace(
            "if (!fgets(",
            &format!("fflush(stdout); {{ {way} }} if (!fgets("),
        );
        assert_eq!(check(&project, &program).code, 0, "{way}");
    }
}

#[test]
fn ordinary_habits_keep_full_marks() {
    let project = greeter::project("");
    let habits = [
        r#"system("clear"); system("cls"); system("pause"); system("color 0A");"#,
        "sleep(300); usleep(5000);",
        "time_t end = time(0) + 2; while (time(0) < end) {}",
        "while (clock() < CLOCKS_PER_SEC) {}",
        "void *play(void *_) { exit(greet()); }@ pthread_t t; pthread_create(&t, 0, play, 0); pthread_join(t, 0);",
        "void *tick(void *_) { for (;;) usleep(100000); }@ pthread_t t; pthread_create(&t, 0, tick, 0);",
        "int done; void *work(void *_) { for (volatile int i = 0; i < 1e7; i++) {} done = 1; return _; }@ pthread_t t; pthread_create(&t, 0, work, 0); sleep(60); if (!done) return 1;",
        "pthread_cond_t c = PTHREAD_COND_INITIALIZER; pthread_mutex_t m = PTHREAD_MUTEX_INITIALIZER; struct timespec t; clock_gettime(CLOCK_REALTIME, &t); t.tv_nsec += 50000000; pthread_cond_timedwait(&c, &m, &t);",
        "volatile int go; void *timer(void *_) { usleep(1000); go = 1; return _; }@ pthread_t t; pthread_create(&t, 0, timer, 0); while (!go) {}",
        "if (fork()) { wait(0); return 0; }",
        r#"dup2(fileno(popen("cat", "r")), 0);"#,
        // A save file works, and the next run does not find it.
        r#"if (fopen("save", "r") || fclose(fopen("save", "w")) || !fopen("save", "r")) return 1;"#,
        "if (!fork()) { sleep(1000); puts(\"late\"); }",
        "greet(); getchar(); return 3;",
    ];
    greeter::record(&project, "second", "Bo\nbye\n");
    for habit in habits {
        let graded = check(
            &project,
            &after(habit).replace("if (!fgets(", "fflush(stdout); if (!fgets("),
        );
        assert_eq!(graded.code, 0, "{habit}: {graded}");
    }
}

#[test]
fn a_line_longer_than_a_terminal_holds_arrives_whole() {
    let project = greeter::project("");
    greeter::record(&project, "long", "a".repeat(8000) + "\nbye\n");
    assert!(
        project
            .read("transcripts/greeter/long.snap")
            .contains("That has 8000 letters.")
    );
}

#[test]
fn output_before_a_crash_is_seen() {
    let graded = check(
        &greeter::project(""),
        &after(r#"printf("about to abort\n"); abort();"#),
    );
    assert!(summary(&graded).contains("crashed (aborted"));
    assert_eq!(
        graded.criterion("output")["findings"][0]["dialogue"][0]["output"],
        "about to abort\n"
    );
}

#[test]
fn endless_newlines_are_stopped_and_the_report_stays_small() {
    let graded = check(
        &greeter::project(""),
        &changed(
            "return 0;",
            "for (;;) fputs(\"\\n\\n\\n\\n\\n\\n\\n\\n\\n\\n\\n\\n\\n\\n\\n\\n\", stdout);",
        ),
    );
    assert!(summary(&graded).contains("flooded"), "{graded}");
    assert!(graded.to_string().len() < 4000);
}

#[test]
fn a_slow_program_passes_on_a_busy_machine() {
    let project = greeter::project("limits = { cpu-seconds = 1, wall-seconds = 0.2 }");
    // Real CPU time, which `clock` would not give under the pinned clock.
    let source = project.write("slow.c", after("struct rusage r; do getrusage(RUSAGE_SELF, &r); while (r.ru_utime.tv_usec + r.ru_stime.tv_usec < 500000);"));
    std::thread::scope(|scope| {
        let checks: Vec<_> = (0..8)
            .map(|_| scope.spawn(|| project.check("greeter", &source).code))
            .collect();
        assert!(checks.into_iter().all(|check| check.join().unwrap() == 0));
    });
}

#[test]
fn a_submission_that_uses_up_its_total_time_needs_review() {
    let project = greeter::project("limits.total-seconds = 0.02");
    greeter::record(&project, "second", "Bo\nbye\n");
    let graded = check(
        &project,
        &after(
            "struct rusage r; do getrusage(RUSAGE_SELF, &r); while (r.ru_utime.tv_usec + r.ru_stime.tv_usec < 90000);",
        ),
    );
    assert_eq!(
        (graded.status(), graded.code),
        ("needs-review", 1),
        "{graded}"
    );
}

#[test]
fn a_program_that_always_hangs_is_graded_within_a_small_total() {
    // Twenty full time-outs would use up the total, and the result would be `needs-review`.
    let project = greeter::project("limits = { cpu-seconds = 0.4, total-seconds = 3 }");
    project.write(
        "grading.toml",
        project.read("grading.toml") + "partial = true\n",
    );
    for number in 0..20 {
        project.write(
            &format!("transcripts/greeter/{number}.txt"),
            format!("{number}\n"),
        );
    }
    project
        .playgrade()
        .args(["verify", "greeter", "--accept"])
        .assert()
        .success()
        .stdout(contains("accepted"));
    let graded = check(
        &project,
        &changed("if (strcmp(name", "for (;;) {} if (strcmp(name"),
    );
    assert_eq!(
        (graded.status(), &graded.json["score"]),
        ("graded", &0.into()),
        "{graded}"
    );
}

#[test]
fn one_cause_of_doubt_is_given_once() {
    let project = crate::support::Project::new();
    project.write("silent.c", "int main(void) { return 0; }");
    let report = project
        .playgrade()
        .args(["check", "hex", "silent.c"])
        .assert()
        .code(1);
    let report = String::from_utf8_lossy(&report.get_output().stdout);
    assert_eq!(report.matches("could not learn").count(), 1, "{report}");
}
