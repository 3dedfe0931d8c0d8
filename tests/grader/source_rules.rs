//! Source rules in a real `grading.toml`. The rules' own cases are tested beside them.

use crate::support::Project;

const CONFIG: &str = r#"
[[assignment.greeting.criteria]]
id = "no-printf"
title = "No printf"
points = 5
source.forbidden-calls = ["printf"]

[[assignment.greeting.criteria]]
id = "no-classes"
title = "No classes"
points = 5
source.forbidden-constructs = ["class"]
"#;

#[test]
fn an_included_header_is_judged_and_an_unused_one_is_not() {
    let project = Project::new();
    project.write("grading.toml", CONFIG);
    project.write("hw/main.cpp", "#include \"say.h\"\nint main() { say(); }\n");
    project.write(
        "hw/say.h",
        "#include <cstdio>\nvoid say() { printf(\"hi\"); }\n",
    );
    project.write("hw/old.h", "class Greeter {};\n");

    let graded = project.check("greeting", "hw");

    assert_eq!(graded.failed(), ["no-printf"], "{graded}");
    let location = &graded.criterion("no-printf")["findings"][0]["location"];
    assert_eq!(location["file"], "say.h");
    assert_eq!(location["line"], 2);
}
