//! The HTML pages, in a real browser.

use std::process::Command;

use assert_cmd::assert::OutputAssertExt;
use playgrade::report::Record;
use playgrade::report::html::{Reader, submission_page};

use super::course::{Course, HOSTILE, PERFECT, SECRET, UNSIGNED, stdout, text_zip};

/// What `script` returns once it has run at the end of `page`, under the page's own policy but for
/// being allowed to run.
fn in_browser(course: &Course, page: &str, script: &str) -> String {
    let browsers = ["chromium", "chromium-browser", "google-chrome"];
    let browser = browsers
        .into_iter()
        .find_map(|name| which::which(name).ok());
    let mut browser = Command::new(browser.expect("these tests need chromium on PATH"));
    let probe =
        format!("<script>document.body.textContent = `@@${{(() => {{ {script} }})()}}@@`</script>");
    let page = page.replacen("default-src 'none'", "default-src 'unsafe-inline'", 1);
    course.write("probe.html", page + &probe);
    let flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync \
        --disable-background-networking --disable-component-update --dump-dom";
    browser.args(flags.split(' '));
    browser.args(
        rustix::process::geteuid()
            .is_root()
            .then_some("--no-sandbox"),
    );
    browser.arg(format!(
        "--user-data-dir={}",
        course.path("browser").display()
    ));
    let dom = stdout(browser.arg(course.path("probe.html")).assert().success());
    dom.split("@@").nth(1).expect("the script ran").to_owned()
}

fn graded() -> Course {
    let course = Course::new();
    let files = [
        ("Student One_1_assignsubmission_file/main.c", PERFECT),
        ("Öğrenci İki_2_assignsubmission_file/main.c", UNSIGNED),
        ("<img src=x>_3_assignsubmission_file/main.c", HOSTILE),
        ("Student Four_4_assignsubmission_file/hw.rar", ""),
    ];
    course
        .write("download.zip", text_zip(&files))
        .grade("download.zip");
    course
}

#[test]
fn the_table_starts_with_those_who_need_a_look_and_sorts_and_searches() {
    let course = graded();
    let script = "
        const shown = () => [...document.querySelectorAll('#submissions tbody tr')]
            .filter(row => row.offsetHeight).map(row => row.querySelector('.who span').textContent).join('');
        const sortBy = name => {
            [...document.querySelectorAll('th button')].find(button => button.textContent == name).click();
            return shown();
        };
        const find = text => {
            const box = document.querySelector('input');
            box.value = text;
            box.dispatchEvent(new Event('input'));
            return shown();
        };
        return [shown(), sortBy('Score'), sortBy('Score'), sortBy('Student'), find('ogrenci IKI'),
            find('review'), find('nobody'), find(''), document.images.length].join('|');";
    let seen = in_browser(&course, &course.read("out/index.html"), script);
    assert_eq!(seen, "4123|4321|1234|3241|2|4||3241|0");
}

#[test]
fn the_class_page_gives_pass_rates_and_needs_no_network() {
    let page = graded().read("out/index.html");
    assert!(page.contains("66% passed: 2 of 3") && page.contains("33% passed: 1 of 3"));
    assert!(page.contains("<b>70</b>median") && page.contains("<b>60</b>mean"));
    assert!(
        page.contains("2×"),
        "both faults of the hidden criterion are of one kind"
    );
    assert!(!page.contains("http:") && !page.contains("https:"));
}

#[test]
fn a_programs_output_stays_text() {
    let course = graded();
    let script = "return [document.scripts.length, document.images.length,
        document.querySelector('.actual').textContent.includes('document.title=1')].join()";
    let seen = in_browser(&course, &course.read("out/students/3.html"), script);
    assert_eq!(seen, "1,0,true", "the probe is the only script");
}

#[test]
fn a_hidden_criterion_shows_students_the_mark_and_no_input() {
    let course = graded();
    let for_student = course.read("out/students/2.html");
    assert!(for_student.contains("Negative numbers") && for_student.contains("0/40"));
    assert!(course.feedback().1.contains(&for_student));
    for page in course.feedback().1 {
        assert!(!page.contains(SECRET) && !page.contains("14782"));
    }
    assert!(course.read("out/staff/2.html").contains(SECRET));
    assert!(
        course
            .read("out/index.html")
            .contains("href=\"staff/2.html\"")
    );
}

#[test]
fn a_hex_board_is_drawn_as_touching_hexagons_with_the_path_marked() {
    let record = Record::from(super::formats::hex_result());
    let page = submission_page("Hex", &record, Reader::Student);
    let script = "
        const tiles = [...document.querySelectorAll('polygon')];
        const corners = name => tiles.find(tile => tile.textContent == name).getAttribute('points').split(' ');
        const shared = (a, b) => corners(a).filter(corner => corners(b).includes(corner)).length;
        return [tiles.length, corners('A1').length, shared('B1', 'A2'), shared('A1', 'B2'),
            tiles.filter(tile => tile.matches('.marked')).map(tile => tile.textContent).join('-'),
            document.querySelectorAll('line').length].join();";
    assert_eq!(
        in_browser(&Course::new(), &page, script),
        "36,6,2,0,C1-D1-E1-F1-A2-B2,5"
    );
}
