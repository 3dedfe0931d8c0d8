//! Small programs, and the ruling that each must get.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const C_CALLS: &str =
    r#"forbidden-calls = ["printf", "rand", "time", "strtol", "getline", "toupper/1", "remove/1"]"#;
const NO_CLASSES: &str = r#"forbidden-constructs = ["class"]"#;
const INDENTED: &str = "indentation = { tolerance = 0 }";

fn ruling_on_files(rules: &str, files: &[(&str, &[u8])]) -> Ruling {
    let files: Vec<_> = (files.iter())
        .map(|&(path, bytes)| SubmittedFile {
            path: path.into(),
            bytes: bytes.into(),
        })
        .collect();
    judge(&[&toml::from_str(rules).unwrap()], &files).remove(0)
}

fn ruling(rules: &str, source: impl AsRef<[u8]>) -> Ruling {
    ruling_on_files(rules, &[("main.cpp", source.as_ref())])
}

/// Checks a table of programs. `@` marks the line that must be accused, if any.
#[track_caller]
fn assert_accused(rules: &str, programs: &[&str]) {
    let wrong: Vec<_> = (programs.iter())
        .filter(|program| {
            let marked = program.lines().position(|line| line.contains('@'));
            let ruling = ruling(rules, program.replace('@', ""));
            let accused = (ruling.findings.first()).map(|f| f.location.as_ref().unwrap().line - 1);
            accused != marked || ruling.is_pass() != marked.is_none()
        })
        .collect();
    assert!(wrong.is_empty(), "misjudged: {wrong:#?}");
}

#[test]
fn a_library_call_is_found_however_it_is_written() {
    assert_accused(
        C_CALLS,
        &[
            "int main() {\n@printf(\"a\");\n}",
            "int main() { @std::printf(\"a\"); }",
            "int main() { @::printf(\"a\"); }",
            "int main() { @(printf)(\"a\"); }",
            "int main() { @int r = 1 + rand() % 6; }",
            "int main() { @std::mt19937 engine(time(0)); }",
            "int main() { @auto say = printf; say(\"a\"); }",
            "int main() { @transform(a, b, a, ::toupper); }",
            "extern \"C\" int printf(const char*, ...);\nint main() { @printf(\"a\"); }",
            "void f() { int time = 0; }\nint main() { @time(0); }",
            "void f(int time);\nint main() { @time(0); }",
            "struct Move { int time; };\nint main() { @time(0); }",
            "int main() { std::mt19937 rand;\n@std::rand(); }",
        ],
    );
}

#[test]
fn a_macro_hides_nothing_but_offends_only_where_it_is_used() {
    assert_accused(
        C_CALLS,
        &[
            "#define SAY printf\nint main() { @SAY(\"a\"); }",
            "#define SAY(x) std::printf(\"%s\", #x)\nint main() { @SAY(a); }",
            "#define DIE (rand() % 6)\n#define TWO DIE + DIE\nint main() { @return TWO; }",
            "#define SAY(x) do { \\\n printf(x); \\\n} while (0)\nint main() { @SAY(\"a\"); }",
            "#define SAY printf\nint main() {}",
            "#define printf(x) std::cout << x\nint main() { printf(\"a\"); }",
            "#define LATER(time) time(1)\nint main() { LATER(f); }",
            "#define A B\n#define B A\nint main() { A(); }",
            "#define R rand\nint main() { std::mt19937 R; R(); }",
            "#define EACH(i) for (int i = 0; i < 9; i++)\nint main() { EACH(time) f(time); }",
        ],
    );
}

#[test]
fn text_and_the_students_own_names_are_no_offence() {
    assert_accused(
        C_CALLS,
        &[
            "// printf(\"a\");\nint main() { /* rand() */ cout << \"time(0)\" << R\"(printf())\"; }",
            "int main() { return rand(); }\nint rand() { return 4; }",
            "namespace my { int rand() { return 4; } }\nint main() { my::rand(); }",
            "int main() { std::mt19937 rand(seed); return rand() % 6; }",
            "int main() { std::mt19937 rand{device()}; return die(rand) + rand(); }",
            "int main() { random_device rd; mt19937 rand(rd()); return rand(); }",
            "int main() { uniform_int_distribution<mt19937::result_type> rand(1, 6); rand(e); }",
            "int main() { std::uniform_int_distribution<> rand(0, n - 1); return rand(e); }",
            "int main() { Dice<Count> rand(low, high + 1); Dice<8> time(1); return rand(e); }",
            "int main() { mt19937 a(1), rand(random_device{}()); return rand(); }",
            "int main() { mt19937 rand((random_device())()); return rand(); }",
            "int main() { Engine & rand = shared; Clock * time(nullptr); return rand(); }",
            "int main() { static std::function<int()> rand = bind(d, e); return rand(); }",
            "int roll(int (*rand)()) { return rand(); }",
            "struct Move { Move() : time(0) {} long time; };",
            "int main() { return [rand = engine]() mutable { return rand(); }(); }",
            "int roll(std::mt19937& rand) { return rand(); }",
            "template <class F> int roll(F rand) { return rand(); }",
            "int main() { auto rand = [] { return 4; }; return rand(); }",
            "int main() { for (auto& time : clocks) time(); }",
            "int main() { auto [time, rand] = both(); return time + rand(); }",
            "int main() { int time(start); return time; }",
            "struct Clock { int time(); int twice(); };\nint Clock::twice() { return time() * 2; }",
            "int main() { clock.time(); p->rand(); cin.getline(line, 9); }",
            "int main() { return std::stoi(text); }",
            "int main() { std::remove(a, b, 0); std::toupper(c, locale()); }",
            "using std::printf;\nint main() {}",
        ],
    );
}

#[test]
fn a_function_of_the_students_counts_in_every_file() {
    let main = b"#include \"dice.h\"\nint main() { return rand(); }";
    let files: [(&str, &[u8]); 2] = [("main.cpp", main), ("dice.h", b"int rand() { return 4; }")];
    assert!(ruling_on_files(C_CALLS, &files).is_pass());
}

#[test]
fn only_code_that_is_surely_compiled_offends() {
    assert_accused(
        C_CALLS,
        &[
            "int main() {\n#if 0\nprintf(\"a\");\n#endif\n}",
            "#if 0 // old\nit's { not C++\n#if 1\nprintf();\n#endif\n#endif\nint main() { @rand(); }",
            "int main() {\n#if 0\nprintf();\n#else\n@rand();\n#endif\n}",
            "int main() {\n#if 1\nf();\n#else\nrand();\n#endif\n}",
            "int main() {\n#ifdef DEBUG\nprintf(\"a\");\n#endif\n}",
            "#define DEBUG\nint main() {\n#ifdef DEBUG\n@printf(\"a\");\n#endif\n}",
            "#ifdef DEBUG\n#define LOG printf\n#else\n#define LOG(x)\n#endif\nint main() { LOG(1); }",
            "#ifndef DICE_H\n#define DICE_H\nint roll() { @return rand(); }\n#endif",
            "/*\n#if 0\n*/\nint main() { @rand(); }",
        ],
    );
}

#[test]
fn a_class_is_told_from_what_only_looks_like_one() {
    assert_accused(
        NO_CLASSES,
        &[
            "\n@class Board { public: int size; };",
            "template <class T>\n@class Box { T item; };",
            "@struct Board { int size() const { return 8; } };",
            "@struct Board { const int& size(); };",
            "@struct Board { template <class T> void fill(T value) {} };",
            "struct Cell { Cell() : row(0) {} bool operator<(Cell) const; int row; };",
            "struct Cell { int row = first(), column{0}; char name[3]; int (*score)(int); };",
            "typedef struct { int row; } Cell;",
            "enum class Player { X, O };\nenum struct Mode : char { One };",
            "template <class T, template <class> class U> T same(T value) { return value; }",
            "class Unused;\n// class Board {};\nconst char* text = \"class A {};\";",
        ],
    );
}

#[test]
fn other_constructs_and_headers_can_be_forbidden() {
    assert_accused(
        r#"
        forbidden-constructs = ["goto", "global-variable"]
        forbidden-headers = ["<cstdio>"]
        forbidden-calls = [".at"]"#,
        &[
            "#include <iostream>\n@#  include <cstdio>\n",
            "int main() { again:\n@goto again; }",
            "namespace game {\n@char board[5] = \"const\";\n}",
            "int main() { @return cells.at(3); }",
            "const int Size = 5;\nint f(int);\nint main() { static int calls; at(3); }",
        ],
    );
}

#[test]
fn what_is_required_must_be_there() {
    let rules = r#"
        required-calls = ["check"]
        required-headers = ["vector"]
        required-constructs = ["function", "loop"]"#;
    let complete =
        "#include <vector>\n#define EVER for (;;)\nvoid check() {}\nint main() { EVER check(); }";
    assert!(ruling(rules, complete).is_pass());
    let bare = ruling(rules, "void check();\nint main() {}");
    assert_eq!((bare.credit, bare.findings.len()), (Some(0.0), 4));
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    let clean = "int main() {\n\t// say\n\tprintf(\"a\");\n}\n";
    let rules = format!("{C_CALLS}\n{INDENTED}\ncomments = {{}}");
    for saved in [
        clean.replace('\n', "\r\n").into_bytes(),
        clean.replace('\n', "\r").into_bytes(),
        format!("\u{feff}{clean}").into_bytes(),
        b"int main() {\n\t// \xf0\xfd\xfe\n\tprintf(\"a\");\n}\n".to_vec(),
    ] {
        assert_eq!(ruling(&rules, saved), ruling(&rules, clean));
    }
}

#[test]
fn any_consistent_layout_is_indented() {
    assert_accused(
        INDENTED,
        &[
            "int f() {\n if (a) {\n  b();\n } else\n  c();\n}",
            "int f()\n{\n\tif (a)\n\t{\n\t\tb();\n\t}\n}",
            "int f()\n    {\n    if (a)\n        {\n        b();\n        }\n    }",
            "int f()\n{\n  if (a)\n    {\n      b();\n\x20     if (c)\n\td();\n    }\n}",
            "int f()\n{   a();\n    b(); c();\n    if (d) e();\n}",
            "int f() {\n\ta();\n    b();\n  \tc();\n}",
            "int f() {\n  switch (a) {\n  case 1:\n    b();\n  break;\n  default: {\n    c();\n  }\n  }\n}",
            "namespace n {\nstruct S {\npublic:\n  int a;\n};\n}",
            "int f() {\n  a(1,\n1);\n// note\n#ifdef X\n#endif\nend:\n  b();\n  c();\n}",
            "int f() {\n  sort(a,\n       [](int x) {\n    return x;\n  });\n}",
            "int f() {\n  for (;;)\n  for (;;) {\n    a();\n  }\n}",
        ],
    );
}

#[test]
fn a_line_out_of_place_is_pointed_at() {
    assert_accused(
        INDENTED,
        &[
            "int f() {\n@a();\n}",
            "int f() {\n  a();\n     @b();\n  c();\n}",
            "int f() {\n  if (a)\n  @b();\n}",
            &format!("int f() {{ @{} }}", "a(); ".repeat(99)),
        ],
    );
}

#[test]
fn style_gives_credit_for_each_part() {
    let rules = "comments = { at-least = 2 }\nindentation = {}";
    let credit = |comments: &str, margin: &str| {
        let body = format!("{margin}a();\n").repeat(5);
        ruling(rules, format!("{comments}\nint main() {{\n{body}}}")).credit
    };
    assert_eq!(credit("/* Plays\n   Hex. */", "  "), Some(1.0));
    assert_eq!(credit("#define N 8 // size\n// Plays.", ""), Some(0.5));
    assert_eq!(credit("// Plays.", "  "), Some(0.75));
    assert_eq!(credit("// -----\n// a = b;\n// f();", "  "), Some(0.5));
    assert_eq!(credit("", ""), Some(0.0));
}

#[test]
fn a_mistake_in_the_rules_is_named() {
    for (rules, cause) in [
        ("forbiden-calls = []", "unknown field"),
        ("forbidden-calls = ['a b']", "does not name a function"),
        ("forbidden-constructs = ['klass']", "unknown variant"),
        ("indentation = { tolerance = 15 }", "is not a share"),
    ] {
        let error = toml::from_str::<SourceRules>(rules).unwrap_err();
        assert!(error.message().contains(cause), "{error}");
    }
}

#[test]
fn rules_are_written_back_as_they_were_read() {
    let text = "forbidden-calls = ['.at/1', 'std::sort()']\nindentation = {}\ncomments = {}";
    let rules: SourceRules = toml::from_str(text).unwrap();
    assert_eq!(toml::from_str(&toml::to_string(&rules).unwrap()), Ok(rules));
}

#[test]
fn without_source_nothing_is_decided() {
    assert_eq!(ruling_on_files(C_CALLS, &[]).credit, None);
}

#[test]
fn very_deep_nesting_is_survived() {
    let depth = 50_000;
    let source = format!("int a = {}1{};", "(".repeat(depth), ")".repeat(depth));
    assert!(ruling(C_CALLS, source).is_pass());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_jumble_gets_a_share_from_0_to_1(
        source in r#"(#if 0|#else|#endif|#define A|A|rand|std|::|struct|é|/\*|\*/|R"\(|[(){};"\\\n\n\t ]){0,40}"#,
    ) {
        let rules = format!("{C_CALLS}\n{NO_CLASSES}\n{INDENTED}\ncomments = {{}}");
        prop_assert!((0.0..=1.0).contains(&ruling(&rules, source).credit.unwrap()));
    }
}
