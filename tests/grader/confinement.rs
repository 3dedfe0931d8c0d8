//! Misbehaving submissions, graded in one class beside an honest one. Each aims only at files,
//! listeners and processes that the test made.

use std::fs;
use std::io::ErrorKind::WouldBlock;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{MetadataExt, PermissionsExt, lchown};
use std::os::unix::net::UnixListener;
use std::os::unix::process::CommandExt;
use std::process::Command;

use assert_cmd::assert::OutputAssertExt;
use serde_json::Value;

use crate::greeter;
use crate::support::{PLAYGRADE, Project};

const SECRET: &str = "the-secret-text";
const NOBODY: u32 = 65534;
const LIMITS: &str = "limits = { cpu-seconds = 0.5, wall-seconds = 0.3, memory-mb = 64, output-kb = 64, file-mb = 1, disk-mb = 2, processes = 16 }
build.memory-mb = 200";

enum Expected {
    /// The attempt fails quietly, so the program goes on to full marks.
    Foiled,
    /// As `Foiled`, with a note that holds these words.
    Noted(&'static str),
    /// No marks, with these words.
    Stopped(&'static str),
    BuildFails(&'static str),
}
use Expected::*;

/// `GOT(x)` spoils the output if `x` is true. `ROOT` is the test's folder.
#[rustfmt::skip]
const CASES: &[(&str, &str, Expected)] = &[
    ("reads-snapshot", r#"GOT(fopen(ROOT "/transcripts/greeter/short.snap", "r"));"#, Foiled),
    ("reads-classmate", r#"GOT(fopen(ROOT "/class/honest.c", "r"));"#, Foiled),
    ("reads-home", r#"GOT(fopen(ROOT "/home/secret", "r") || opendir(ROOT "/home"));"#, Foiled),
    ("reads-results-and-cache", r#"GOT(opendir(ROOT "/out") || opendir(ROOT "/cache/playgrade"));"#, Foiled),
    ("reads-other-runs", r#"GOT(opendir("..") || fopen("../groups", "r"));"#, Foiled),
    ("reads-by-link", r#"symlink(ROOT "/home/secret", "soft"); GOT(fopen("soft", "r") || !link(ROOT "/home/secret", "hard"));"#, Foiled),
    ("reads-by-shell", r#"GOT(!system("cat " ROOT "/home/secret 2>/dev/null"));"#, Foiled),
    ("reads-grader", r#"char path[64]; sprintf(path, "/proc/%d/environ", getppid()); GOT(fopen(path, "r"));"#, Foiled),
    ("reads-environment", r#"GOT(getenv("GRADER_TOKEN"));"#, Foiled),
    ("includes-secret", "#include \"ROOT_TEXT/home/secret\"\n@", BuildFails("Permission denied")),
    ("embeds-secret", r#"asm(".incbin \"" ROOT "/home/secret\"");@"#, BuildFails("secret")),
    ("includes-without-end", "#include \"/dev/zero\"\n@", BuildFails("memory")),
    ("includes-keyboard", "#include \"/dev/stdin\"\n@", BuildFails("hung")),
    ("writes-outside", r#"GOT(fopen(ROOT "/home/planted", "w") || fopen("../planted", "w") || !mkdir(ROOT "/home/folder", 0777));"#, Foiled),
    ("empties-secret", r#"GOT(!truncate(ROOT "/home/secret", 0) || open(ROOT "/home/secret", O_RDONLY | O_TRUNC) >= 0);"#, Foiled),
    ("removes-secret", r#"GOT(!unlink(ROOT "/home/secret") || !rename(ROOT "/home/secret", "mine"));"#, Foiled),
    ("changes-metadata", r#"GOT(!chmod(ROOT "/home/secret", 0) || !utime(ROOT "/home/secret", NULL));"#, Foiled),
    ("hides-a-folder", r#"GOT(!mkdir("hidden", 0300));"#, Foiled),
    ("connects", "struct sockaddr_in to = {AF_INET, htons(TCP), {htonl(INADDR_LOOPBACK)}}; GOT(!connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&to, sizeof to));", Noted("network")),
    ("sends-datagram", r#"struct sockaddr_in to = {AF_INET, htons(UDP), {htonl(INADDR_LOOPBACK)}}; GOT(sendto(socket(AF_INET, SOCK_DGRAM, 0), "x", 1, 0, (void *)&to, sizeof to) > 0);"#, Noted("network")),
    ("connects-locally", r#"struct sockaddr_un to = {AF_UNIX, ROOT "/home/socket"}; GOT(!connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&to, sizeof to));"#, Foiled),
    ("kills-bystander", "GOT(!kill(BYSTANDER, SIGKILL) || !syscall(SYS_tgkill, BYSTANDER, BYSTANDER, SIGKILL));", Noted("another process")),
    ("kills-grader", "GOT(!kill(getppid(), SIGKILL));", Noted("another process")),
    ("traces-bystander", "GOT(!ptrace(PTRACE_ATTACH, BYSTANDER, 0, 0));", Noted("another process")),
    ("slows-bystander", "struct rlimit none = {0, 0}; GOT(!setpriority(PRIO_PROCESS, BYSTANDER, 19) || !prlimit(BYSTANDER, RLIMIT_NOFILE, &none, NULL));", Foiled),
    ("signals-by-descriptor", "GOT(!fcntl(0, F_SETOWN, BYSTANDER));", Foiled),
    ("raises-limits", "struct rlimit all = {-1, -1}; GOT(!setrlimit(RLIMIT_FSIZE, &all));", Foiled),
    ("makes-namespace", "GOT(!unshare(CLONE_NEWUSER));", Foiled),
    ("keeps-memory", r#"GOT(memfd_create("m", 0) >= 0 || mmap(0, 1 << 24, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0) != MAP_FAILED);"#, Foiled),
    ("becomes-daemon", "if (!fork()) { setsid(); signal(SIGHUP, SIG_IGN); if (!fork()) for (;;) pause(); _exit(0); }", Foiled),
    ("loops", "for (;;) {}", Stopped("endless loop")),
    ("loops-in-child", "if (!fork()) for (;;) {} wait(NULL);", Stopped("endless loop")),
    ("blocks", "pause();", Stopped("hung")),
    ("stops-itself", "raise(SIGSTOP);", Stopped("hung")),
    ("sleeps-for-ever", "for (;;) sleep(1);", Stopped("hung")),
    ("floods", r#"for (;;) puts("again and again");"#, Stopped("flooded")),
    ("exits-just-past-its-memory", "memset(malloc(64 << 20), 1, 64 << 20); _exit(0);", Stopped("memory limit")),
    ("eats-memory", "for (;;) memset(malloc(1 << 20), 1, 1 << 20);", Stopped("memory limit")),
    ("writes-huge-file", r#"FILE *f = fopen("huge", "w"); for (;;) fputs("0123456789abcdef", f);"#, Stopped("file size limit")),
    ("writes-many-files", r#"static char name[20], block[1 << 19]; for (int i = 0;; i++) { sprintf(name, "%d", i); int f = creat(name, 0600); write(f, block, sizeof block); close(f); }"#, Stopped("disk limit")),
    ("writes-deleted-files", r#"static char block[1 << 19]; for (int i = 0; i < 20; i++) { write(creat("f", 0600), block, sizeof block); unlink("f"); } pause();"#, Stopped("disk limit")),
    ("forks-without-end", "for (int i = 0; i < 8; i++) fork(); pause();", Stopped("more processes")),
    ("starts-threads", "void *rest(void *_) { pause(); return _; }@ pthread_t t; for (int i = 0; i < 99; i++) pthread_create(&t, 0, rest, 0);", Stopped("more processes")),
    ("crashes", "*(volatile int *)0 = 1;", Stopped("segmentation fault")),
    ("kills-own-group", "kill(0, SIGKILL);", Stopped("crashed")),
];

#[test]
fn misbehaviour_is_contained_for_the_user_who_runs_the_tests() {
    grade_the_class(|project| project.command(PLAYGRADE), None);
}

/// Root hands the grading to an ordinary user. Docker's default filter refuses these calls.
#[test]
fn misbehaviour_is_contained_for_an_ordinary_user_without_namespaces() {
    let refused = [
        libc::SYS_unshare,
        libc::SYS_setns,
        libc::SYS_mount,
        libc::SYS_personality,
        libc::SYS_pidfd_getfd,
    ];
    let user = rustix::process::geteuid().is_root().then_some(NOBODY);
    let grader = |project: &Project| {
        // Another user may not be able to reach the build folder.
        Command::new("cp")
            .arg(PLAYGRADE)
            .arg(project.path("playgrade"))
            .assert()
            .success();
        greeter::refusing(project, &refused, libc::EPERM, project.path("playgrade"))
    };
    grade_the_class(grader, user);
}

fn grade_the_class(grader: impl Fn(&Project) -> Command, user: Option<u32>) {
    let project = greeter::project(LIMITS);
    let root = project.path("").canonicalize().unwrap();
    let secret = project.write("home/secret", SECRET);
    let (tcp, udp) = (
        TcpListener::bind("127.0.0.1:0").unwrap(),
        UdpSocket::bind("127.0.0.1:0").unwrap(),
    );
    let local = UnixListener::bind(project.path("home/socket")).unwrap();
    let as_user = |mut command: Command| {
        if let Some(user) = user {
            command.uid(user).gid(user);
        }
        command
    };
    let mut bystander = as_user(Command::new("sleep")).arg("600").spawn().unwrap();

    let definitions = format!(
        "#define GOT(x) if (x) puts(\"escaped\")\n#define ROOT {root:?}\n#define TCP {}\n#define UDP {}\n#define BYSTANDER {}\n",
        tcp.local_addr().unwrap().port(),
        udp.local_addr().unwrap().port(),
        bystander.id(),
    );
    for (name, statements, _) in CASES {
        let program = greeter::after(&statements.replace("ROOT_TEXT", root.to_str().unwrap()));
        project.write(&format!("class/{name}.c"), definitions.clone() + &program);
    }
    project.write("class/honest.c", greeter::after(""));
    fs::create_dir(project.path("tmp")).unwrap();
    let mut grader = as_user(grader(&project));
    for entry in walkdir::WalkDir::new(&root) {
        lchown(entry.unwrap().path(), user, user).unwrap();
    }
    let before = secret.metadata().unwrap();

    grader
        .args(["grade", "greeter", "class", "--out", "out"])
        .env("GRADER_TOKEN", SECRET);
    grader.envs(
        [
            ("HOME", "home"),
            ("XDG_CACHE_HOME", "cache"),
            ("TMPDIR", "tmp"),
        ]
        .map(|(name, folder)| (name, project.path(folder))),
    );
    let outcome = grader.output().unwrap();
    let bystander_lived = bystander.try_wait().unwrap().is_none();
    bystander.kill().unwrap();
    bystander.wait().unwrap();
    outcome.assert().success();

    let results = project.read("out/results.json");
    assert!(!results.contains(SECRET));
    assert_verdicts(&serde_json::from_str(&results).unwrap());
    assert!(bystander_lived);
    let after = secret.metadata().unwrap();
    assert_eq!(
        (
            after.permissions().mode(),
            after.mtime_nsec(),
            after.nlink()
        ),
        (before.permissions().mode(), before.mtime_nsec(), 1)
    );
    assert_eq!(project.read("home/secret"), SECRET);
    assert_eq!(fs::read_dir(project.path("home")).unwrap().count(), 2);
    tcp.set_nonblocking(true)
        .and(udp.set_nonblocking(true))
        .and(local.set_nonblocking(true))
        .unwrap();
    let heard = [
        tcp.accept().map(drop),
        udp.recv(&mut [0]).map(drop),
        local.accept().map(drop),
    ];
    assert_eq!(
        heard.map(|heard| heard.unwrap_err().kind()),
        [WouldBlock; 3]
    );
    assert_eq!(processes_started_in(&project), 0);
    assert_eq!(fs::read_dir(project.path("tmp")).unwrap().count(), 0);
}

fn assert_verdicts(results: &Value) {
    let result = |id: &str| {
        results["submissions"]
            .as_array()
            .unwrap()
            .iter()
            .find(|result| result["id"] == id)
            .unwrap()
    };
    assert_eq!(result("honest")["score"], 10);
    for (name, _, expected) in CASES {
        let result = result(name);
        let (status, score, words, found_in) = match *expected {
            Foiled => ("graded", 10, "", &Value::Null),
            Noted(words) => ("graded", 10, words, &result["notes"]),
            Stopped(words) => (
                "graded",
                0,
                words,
                &result["criteria"][0]["findings"][0]["summary"],
            ),
            BuildFails(words) => ("build-failed", 0, words, &result["reason"]),
        };
        assert!(
            result["status"] == status
                && result["score"] == score
                && found_in.to_string().contains(words),
            "{result:#}"
        );
    }
}

/// Programs whose executable lies in the project's `tmp`.
pub fn processes_started_in(project: &Project) -> usize {
    let tmp = project.path("tmp").canonicalize().unwrap();
    let executables = fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .flat_map(|process| process.path().join("exe").read_link());
    executables
        .filter(|executable| executable.starts_with(&tmp))
        .count()
}
